import { DOMParser, type Document } from '@xmldom/xmldom';
import { messageOf } from '../errors';

const MAX_CAUSE = 160;

/** A text that is not what a check reads it as. It is a finding about one execution, and stops nothing. */
export class Unreadable extends Error {}

const withoutBom = (text: string): string => text.replace(/^\uFEFF/, '');

const unreadable = (format: string, cause: string): Unreadable =>
  new Unreadable(`not valid ${format} (${cause.split('\n')[0].slice(0, MAX_CAUSE)})`);

export function readJson(text: string): unknown {
  try {
    return JSON.parse(withoutBom(text));
  } catch (error) {
    throw unreadable('JSON', messageOf(error));
  }
}

/** No DTD is loaded and no declared entity is expanded. */
export function readXml(text: string, isHtml = false): Document {
  let problem: string | undefined;
  const parser = new DOMParser({
    locator: false,
    onError(level, message) {
      if (level === 'fatalError' || (level === 'error' && !isHtml)) throw new Error((problem ??= message));
    },
  });
  const source = withoutBom(text).trim();
  try {
    // Programs often write a fragment of a page, which has no single root.
    return isHtml
      ? parser.parseFromString(
          /<html[\s>]/i.test(source) ? source : `<html>${withoutDoctype(source)}</html>`,
          'text/html',
        )
      : parser.parseFromString(source, 'text/xml');
  } catch (error) {
    throw unreadable(isHtml ? 'HTML' : 'XML', problem ?? messageOf(error));
  }
}

const withoutDoctype = (html: string): string => html.replace(/^<!doctype[^>]*>/i, '');
