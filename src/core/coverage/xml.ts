import { XMLParser, type MatcherView } from 'fast-xml-parser';
import { InputError, messageOf } from '../errors';
import { toNumber } from './lines';

const MAX_DEPTH = 1000;
const END_MARK = 'carial-end-of-file';
const PREDEFINED: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

export interface XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  /** 1 for the root. */
  readonly depth: number;
}

export interface XmlVisitor {
  /** Called at each opening tag, in the order of the file. */
  element(element: XmlElement): void;
  text?(parent: string, text: string): void;
}

export function xmlRootOf(text: string): string | undefined {
  if (!/^\s*</.test(text)) return undefined;
  return /<([A-Za-z][\w:.-]*)/.exec(text.slice(0, 1 << 16).replace(/<!--.*?(-->|$)/gs, ''))?.[1];
}

/** Unlike the library's decoder, this keeps control characters such as `&#27;`, and knows no declared entity. */
const entityDecoder = {
  decode: (text: string): string =>
    text.includes('&') ? text.replace(/&(?:(lt|gt|amp|quot|apos)|#(\d+|x[\da-fA-F]+));/g, decodeReference) : text,
  addInputEntities(entities: object): void {
    if (Object.keys(entities).length > 0) throw new Error('it declares entities, which are never expanded');
  },
  setExternalEntities(): void {},
  setXmlVersion(): void {},
  reset(): void {},
};

function decodeReference(reference: string, name?: string, digits?: string): string {
  if (name) return PREDEFINED[name];
  const code = Number(`0${digits}`);
  return code <= 0x10ffff ? String.fromCodePoint(code) : reference;
}

/** Walks a document without keeping its tree, which would take many times the file's size. No DTD is loaded. */
export function visitXml({ file, text }: { file: string; text: string }, visitor: XmlVisitor): void {
  let isComplete = false;
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    ignoreDeclaration: true,
    ignorePiTags: true,
    parseTagValue: false,
    jPath: false,
    maxNestedTags: MAX_DEPTH,
    entityDecoder,
    tagValueProcessor: (parent, value) => void visitor.text?.(parent, value),
    updateTag(name, path, attributes = {}) {
      const depth = (path as MatcherView).getDepth();
      if (name === END_MARK) isComplete = depth === 1;
      else visitor.element({ name, attributes, depth });
      return false;
    },
  });
  try {
    // The parser forgives elements that are never closed. A mark after the end lies inside them, and so shows them.
    parser.parse(`${text}<${END_MARK}/>`);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = messageOf(error).replace(/^readTagExp.*/s, 'it is truncated inside a tag');
    throw new InputError(`cannot be read as XML: ${cause}`, { file });
  }
  if (!isComplete) throw new InputError('is truncated: an XML element is never closed', { file });
}

export function textAttribute({ name, attributes }: XmlElement, attribute: string, file: string): string {
  const value = attributes[attribute];
  if (value === undefined) throw new InputError(`a <${name}> has no "${attribute}"`, { file });
  return value;
}

export function numberAttribute(element: XmlElement, attribute: string, file: string): number {
  const text = textAttribute(element, attribute, file);
  const value = toNumber(text);
  if (Number.isNaN(value)) throw new InputError(`<${element.name} ${attribute}="${text}"> is not a number`, { file });
  return value;
}
