import { DOMParser, type Document, type Node } from '@xmldom/xmldom';
import { isJsonTooDeep, messageOf } from '../base/errors';
import { MAX_NESTING } from '../base/limits';
import type { Content, Execution } from '../corpus/corpus';

/** Bytes that a check reads. Every `Content` is one. */
export type Data = Pick<Content, 'language' | 'text' | 'read'>;

/** An input and its output. A classifier's output is its prediction, as JSON. */
export interface Pair {
  id: string;
  input?: Data;
  output?: Data;
}

export const textData = (text: string, language?: string): Data => ({
  language,
  text: () => text,
  read: () => new TextEncoder().encode(text),
});

export const pairOf = ({ id, input, output, prediction }: Execution): Pair => ({
  id,
  input,
  output: output ?? (prediction && textData(JSON.stringify(prediction), 'json')),
});

const MAX_CAUSE = 160;

/** A text that is not what a check reads it as. It is a finding about one execution, and stops nothing. */
export class Unreadable extends Error {}

/** The result of some work, or the `Unreadable` that it throws. */
export function orUnreadable<T>(work: () => T): T | Unreadable {
  try {
    return work();
  } catch (error) {
    if (error instanceof Unreadable) return error;
    throw error;
  }
}

const withoutBom = (text: string): string => text.replace(/^\uFEFF/, '');

const unreadable = (format: string, cause: string): Unreadable =>
  new Unreadable(`not valid ${format} (${cause.split('\n')[0].slice(0, MAX_CAUSE)})`);

const tooDeep = (): Unreadable => new Unreadable(`nested more than ${MAX_NESTING} deep`);

export function readJson(text: string): unknown {
  let parsed: unknown;
  try {
    parsed = JSON.parse(withoutBom(text));
  } catch (error) {
    throw unreadable('JSON', messageOf(error));
  }
  if (isJsonTooDeep(text, parsed)) throw tooDeep();
  return parsed;
}

const withoutDoctype = (html: string): string => html.replace(/^<!doctype[^>]*>/i, '');

/** XPath needs a DOM, with namespaces, and `fast-xml-parser` makes none. */
function parseXml(text: string, isHtml: boolean): Document {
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

/** Visits every node but attributes, in the document's order. The document itself has the depth 0. */
export function eachNode(document: Document, visit: (node: Node, depth: number) => void): void {
  let depth = 0;
  for (let node: Node | null = document; node;) {
    visit(node, depth);
    if (node.firstChild) {
      node = node.firstChild;
      depth++;
      continue;
    }
    for (; node && !node.nextSibling; depth--) node = node.parentNode;
    node = node && node.nextSibling;
  }
}

/** No DTD is loaded and no declared entity is expanded. */
export function readXml(text: string, isHtml = false): Document {
  const document = parseXml(text, isHtml);
  eachNode(document, (node, depth) => {
    if (depth > MAX_NESTING && node.nodeType === node.ELEMENT_NODE) throw tooDeep();
  });
  return document;
}
