import type { Document, Element, Node } from '@xmldom/xmldom';
import { JSONPathEnvironment, type JSONValue } from 'json-p3';
import * as xpath from 'xpath';
import { InputError, messageOf } from '../base/errors';
import { MAX_NESTING } from '../base/limits';
import type { Selector } from '../settings/fields';
import { eachNode, readJson, readXml, Unreadable } from './documents';

const CONTEXT = 30;

export interface Found {
  /** A pattern's first group or whole match, or the first value that a path selects. */
  value: string;
  /** The same with its surroundings, for people. */
  excerpt: string;
  /** An XPath's value of 0 is a number to take, yet no match. */
  isFalse?: boolean;
}

/** The first thing that a selector finds in a text. It throws `Unreadable` where a path meets another format. */
type Finder = (text: string, language?: string) => Found | undefined;

function regexFinder(source: string, flags?: string): Finder {
  const pattern = new RegExp(source, flags);
  return (text) => {
    const match = pattern.exec(text);
    if (!match) return undefined;
    const excerpt = text.slice(Math.max(0, match.index - CONTEXT), match.index + match[0].length + CONTEXT);
    return { value: match[1] ?? match[0], excerpt };
  };
}

type Numbered = Node & { position?: number };

function comparePositions(this: Numbered, other: Numbered): number {
  // The evaluator makes namespace nodes of its own, which belong just after their element.
  const position = other.position ?? (other as unknown as { ownerElement: Numbered }).ownerElement.position! + 0.5;
  return position < this.position! ? this.DOCUMENT_POSITION_PRECEDING : this.DOCUMENT_POSITION_FOLLOWING;
}

/** XPath sorts nodes at every step, and the DOM's own comparison of two searches their parent's children. */
function withQuickOrder(document: Document): Document {
  let count = 0;
  function number(node: Numbered): void {
    node.position = count++;
    node.compareDocumentPosition = comparePositions;
  }
  eachNode(document, (node) => {
    number(node);
    if (node.nodeType === node.ELEMENT_NODE) for (const attribute of (node as Element).attributes) number(attribute);
  });
  return document;
}

function xpathFinder(expression: string): Finder {
  const evaluator = xpath.parse(expression);
  const find: Finder = (text, language) => {
    const isHtml = language === 'html' || /^\s*<(!doctype )?html[\s>]/i.test(text);
    const result = evaluator.evaluate({
      node: withQuickOrder(readXml(text, isHtml)) as never,
      isHtml,
      // So that //entry finds Atom's entries, and a prefix means what it does wherever the document declares it.
      allowAnyNamespaceForNoPrefix: true,
      namespaces: (prefix: string) =>
        new RegExp(`xmlns:${prefix}\\s*=\\s*["']([^"']+)`).exec(text)?.[1] ??
        (prefix === 'xml' ? undefined : `undeclared:${prefix}`),
    });
    const value = result.stringValue();
    const node = 'first' in result ? ((result as xpath.XPathNodeSet).first() ?? null) : undefined;
    return node === null ? undefined : { value, excerpt: String(node ?? value), isFalse: !result.booleanValue() };
  };
  // An unknown function shows only when it is called.
  find('<a/>');
  return (text, language) => {
    try {
      return find(text, language);
    } catch (error) {
      throw error instanceof Unreadable ? error : new InputError(`not a valid XPath: ${messageOf(error)}`);
    }
  };
}

function jsonPathFinder(path: string): Finder {
  // The library counts the root, and a value inside the innermost container, as levels too.
  const query = new JSONPathEnvironment({ maxRecursionDepth: MAX_NESTING + 2 }).compile(path);
  return (text) => {
    const node = query.match(readJson(text) as JSONValue);
    if (!node) return undefined;
    const json = JSON.stringify(node.value);
    return { value: typeof node.value === 'string' ? node.value : json, excerpt: `${node.getPath()} is ${json}` };
  };
}

/** Names a selector that is not a command, in an error. */
export function selectorName({ regex, flags = '', xpath, jsonpath }: Selector): string {
  if (regex !== undefined) return `the pattern /${regex}/${flags}`;
  return xpath !== undefined ? `the XPath ${xpath}` : `the JSONPath ${jsonpath}`;
}

/** For a selector that is not a command. */
export function finderOf({ regex, flags, xpath, jsonpath }: Selector): Finder {
  try {
    if (regex !== undefined) return regexFinder(regex, flags);
    return xpath !== undefined ? xpathFinder(xpath) : jsonPathFinder(jsonpath!);
  } catch (error) {
    const what = regex !== undefined ? 'regular expression' : xpath !== undefined ? 'XPath' : 'JSONPath';
    throw new InputError(`not a valid ${what}: ${messageOf(error)}`);
  }
}
