import type { Element, Node } from '@xmldom/xmldom';
import { messageOf } from '../base/errors';
import { MASK } from '../corpus/masks';
import { parsePrediction, type Prediction } from '../corpus/record';
import type { FormatName } from '../settings/checks';
import { NUMBER } from '../settings/transforms';
import { readJson, readXml, Unreadable } from './documents';
import { readHyperplane } from './hyperplane';
import { curvesOf, indicatorGraph, type IndicatorGraph } from './indicators';

const WHOLE_NUMBER = new RegExp(`^(?:${NUMBER.source})$`);

/** An output as values by where they are. Two outputs are the same if their facts are. */
export type Facts = Map<string, string | number>;

/** `loosely` is for a comparison with a tolerance or a sign. Without, numbers keep every digit. */
type Format = (text: string, loosely: boolean) => Facts;

/** Depth first, in the document's order. `visit` gives a node's children with their paths. */
function walk<N>(root: [string, N], visit: (path: string, node: N) => [string, N][]): void {
  const stack = [root];
  while (stack.length > 0) for (const child of visit(...stack.pop()!).reverse()) stack.push(child);
}

// A string need not end: looking for the end of a torn one from each of its quotes would take quadratic time.
const JSON_TOKEN = new RegExp(`"[^"\\\\]*(?:\\\\.[^"\\\\]*)*"?|[[\\]{}:,]|(?:[\\w.+-]|${MASK})+`, 'g');

/** A mask may have replaced a number or a whole member, and an integer may be too long for a double. */
function parsableJson(text: string, loosely: boolean): string {
  const open: string[] = [];
  let previous = '';
  return text.replace(JSON_TOKEN, (token) => {
    const isMember = open.at(-1) === '{' && previous !== ':';
    previous = token;
    if (token === '{' || token === '[') open.push(token);
    if (token === '}' || token === ']') open.pop();
    if (token[0] !== '"' && token.includes(MASK)) return isMember ? `"${MASK}":0` : `"${MASK}"`;
    return !loosely && /^-?\d{16,}$/.test(token) ? `"\\u0000${token}"` : token;
  });
}

const json: Format = (text, loosely) => {
  const facts: Facts = new Map();
  walk<unknown>(['$', readJson(parsableJson(text, loosely))], (path, value) => {
    if (typeof value !== 'object' || value === null) {
      facts.set(path, typeof value === 'number' ? value : JSON.stringify(value).replace(/^"\\u0000(-?\d+)"$/, '$1'));
      return [];
    }
    facts.set(path, Array.isArray(value) ? 'an array' : 'an object');
    const step = (key: string): string =>
      Array.isArray(value) ? `[${key}]` : /^[a-z_]\w*$/i.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
    return Object.entries(value).map(([key, child]) => [path + step(key), child]);
  });
  return facts;
};

const ELEMENT = 1;
const TEXT_AND_CDATA = [3, 4];
const QUOTED_OR_MASK = new RegExp(`("[^"]*"|'[^']*')|${MASK}`, 'g');

/** Attribute order, prefixes, comments, CDATA marks and the white space around text make no difference. */
const xml: Format = (text, loosely) => {
  const facts: Facts = new Map();
  const valueOf = (value: string): string | number =>
    loosely && WHOLE_NUMBER.test(value) ? Number(value) : JSON.stringify(value);
  // A mask may have replaced a whole attribute.
  const root = readXml(text.replace(/<[^<>]*>/g, (tag) => tag.replace(QUOTED_OR_MASK, '$1'))).documentElement!;
  walk<Element>([`/${root.localName}`, root], (path, element) => {
    facts.set(path, element.namespaceURI ? `an element of ${element.namespaceURI}` : 'an element');
    for (const { name, localName, namespaceURI, value } of element.attributes) {
      if (!/^xmlns(:|$)/.test(name))
        facts.set(`${path}/@${namespaceURI ? `{${namespaceURI}}` : ''}${localName}`, valueOf(value));
    }
    const children: [string, Element][] = [];
    const texts = [''];
    for (const child of element.childNodes as Iterable<Node>) {
      if (TEXT_AND_CDATA.includes(child.nodeType)) texts[texts.length - 1] += child.nodeValue;
      if (child.nodeType !== ELEMENT) continue;
      children.push([`${path}/${child.localName}[${texts.length}]`, child as Element]);
      texts.push('');
    }
    texts.forEach((part, i) => part.trim() && facts.set(`${path}/text()[${i + 1}]`, valueOf(part.trim())));
    return children;
  });
  return facts;
};

const numbers: Format = (text, loosely) => {
  const found = (text.match(NUMBER) ?? []).map((number, i): [string, string | number] => [
    `number ${i + 1}`,
    !loosely && /^-?\d{16,}$/.test(number) ? number : Number(number),
  ]);
  const around = text.replace(NUMBER, '#').replace(/\s+/g, ' ').trim();
  return new Map([...found, ['the text around the numbers', JSON.stringify(around)]]);
};

export function readPrediction(text: string): Prediction {
  try {
    return parsePrediction(text).prediction!;
  } catch (error) {
    throw new Unreadable(`not a prediction (${messageOf(error)})`);
  }
}

const label: Format = (text) => new Map([['the label', readPrediction(text).label]]);

const probabilities: Format = (text, loosely) => {
  const all = Object.entries(readPrediction(text).probabilities ?? {});
  return all.length === 0 ? label(text, loosely) : new Map(all.map(([name, p]) => [`the probability of ${name}`, p]));
};

export function indicatorFacts(graph: IndicatorGraph): Facts {
  const curves = [...curvesOf({ ...graph, loss: undefined })];
  return new Map(
    graph.epochs.flatMap((epoch, i) =>
      curves.map(([title, values]) => [`${title} at epoch ${epoch}`, values[i]] as const),
    ),
  );
}

const indicators: Format = (text) => indicatorFacts(indicatorGraph(text));

const hyperplane: Format = (text) => {
  const { weights, bias } = readHyperplane(text);
  return new Map([...weights.map((weight, i) => [`weight ${i + 1}`, weight] as const), ['the bias', bias]]);
};

const exact: Format = (text) => new Map([['the output', text]]);

export const FORMATS: Record<FormatName, Format> = {
  exact,
  json,
  xml,
  numbers,
  label,
  probabilities,
  indicators,
  hyperplane,
};
