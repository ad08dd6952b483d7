import assert from 'node:assert/strict';
import { CoverageLoader, toProfile } from '../../../src/node/coverage/loader';

export const parse = (report, options?) =>
  new CoverageLoader(options).parse('report', typeof report === 'string' ? report : JSON.stringify(report));

export const profileOf = (report, options?) => toProfile(parse(report, options));

export const assertUnreadable = (report, message: RegExp) =>
  assert.throws(() => parse(report), { name: 'InputError', message });
