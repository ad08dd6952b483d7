// Each command from review to report, as a whole process with a warm cache. The program under test needs `sed`.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { formatCount } from '../src/core/base/format';
import { carial } from '../test/support/cli';
import { folderWith } from '../test/support/files';
import { timeMs, type Benchmark } from './measure';
import { captureAgain, scenarioOf, SYMPTOM, type Scenario } from './scenario';

/** `prepare` is not timed. */
type Step = [name: string, args: string[], prepare?: () => void];

const PROGRAM = [
  'sed',
  '-E',
  '-e',
  's/&/\\&amp;amp;/',
  '-e',
  's/^@(r[0-9]+) (.*)/<p class="\\1">\\2<\\/p>/',
  '{input}',
];

export function stepsOn({ folder, size, failure, unreviewed, weightLogs, dataSet }: Scenario): Step[] {
  const on = (command: string, ...args: string[]): string[] => [...command.split(' '), folder, ...args];
  const settings = (value: object) => () => fs.writeFileSync(path.join(folder, 'carial.json'), JSON.stringify(value));
  const check = (name: string, fields: object, command?: string[]): Step => [
    `check, ${name}`,
    on('check', '--fresh'),
    settings({ capture: command && { command }, checks: [{ name, ...fields }] }),
  ];
  const sample = size / 50;
  const signature = { name: SYMPTOM, kind: 'signature', regex: '&amp;amp;' };
  const behaviour = { kind: 'behaviour', set: 'odd', expect: 'invariant', against: 'even', threshold: 0.1 };
  return [
    ['symptom list (only opens the corpus)', on('symptom list')],
    ['judge, 200 executions', on('judge', 'pass', ...unreviewed.slice(0, 200))],
    ['undo', on('undo')],
    ['symptom severity', on('symptom severity', SYMPTOM, 'major')],
    ['symptom rename', on('symptom rename', 'accent is lost', 'accent is dropped')],
    ...['json', 'markdown', 'html', 'csv', 'sarif'].map((format): Step => [
      `report, ${format}`,
      on('report', '--format', format),
    ]),
    ['accept', on('accept', '--region', 'accent is dropped', '--reason', 'known')],
    ['report, with the gate', on('report', '--max-risk', '100')],
    ['debug', on('debug')],
    ['show', on('show', failure)],
    ['fixtures', on('fixtures', '--region', SYMPTOM, '--out', folderWith())],
    ['signature, a regular expression', on('signature', SYMPTOM, '--regex', '\\b(\\w+) \\1\\b')],
    ['signature, an XPath', on('signature', SYMPTOM, '--xpath', '//p[contains(., "&amp;")]')],
    ['signature, suggested', on('signature', SYMPTOM, '--suggest')],
    ['signature, applied', on('signature', SYMPTOM, '--regex', signature.regex, '--apply')],
    ['shrink', on('shrink', failure), settings({ capture: { command: PROGRAM }, checks: [signature] })],
    check('a signature', signature),
    check(`golden, ${formatCount(sample)} inputs`, { kind: 'golden', command: ['cat', '{input}'], sample }),
    ['check, the same again', on('check')],
    check(`metamorphic, ${formatCount(sample)} inputs`, { kind: 'metamorphic', transform: 'crlf', sample }, PROGRAM),
    check(`training, ${formatCount(size)} rows`, {
      ...{ kind: 'training', model: 'svm', relation: 'reduce-margin', data: [dataSet] },
      program: ['echo', '{"weights": [1, 1, 0, 0], "bias": -1}'],
    }),
    check('behaviour', { ...behaviour, matches: '&amp;' }),
    ['behaviour', on('behaviour')],
    ['indicators, two logs of 200 epochs', ['indicators', ...weightLogs]],
    ['(the first opening after a capture that changed a fifth)', on('symptom list'), () => captureAgain(folder)],
    ['(the first report after it)', on('report')],
    ['changes', on('changes')],
    ['changes, one group', on('changes', '--group', 'g10')],
    ['report after the capture, with the gate', on('report', '--max-risk', '100')],
    ['changes, with a mask', on('changes'), settings({ masks: ['\\d\\d:\\d\\d'] })],
  ];
}

const benchmark: Benchmark = async (report, { large }) => {
  for (const size of large ? [5000, 50_000] : [5000]) {
    for (const [name, args, prepare] of stepsOn(await scenarioOf(folderWith(), size))) {
      prepare?.();
      const value = await timeMs(() => {
        const { status, stderr } = carial(args);
        assert.ok(status === 0 || (status === 1 && !/^\s+at /m.test(stderr)), stderr);
      });
      report({ name: `${formatCount(size)}: ${name}`, value, unit: 'ms' });
    }
  }
};

export default benchmark;
