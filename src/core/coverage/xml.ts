import { Parser } from 'htmlparser2';
import { InputError } from '../base/errors';
import { MAX_NESTING, TOO_DEEP } from '../base/limits';
import { lineAt } from '../base/text';
import { digitsAt, toNumber } from './reader';

const END_MARK = 'carial-end-of-file';
const PREDEFINED: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

export interface XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  /** 1 for the root. */
  readonly depth: number;
}

interface XmlVisitor {
  /** Called at each opening tag, in the order of the file. */
  element(element: XmlElement): void;
  text?(parent: string, text: string): void;
}

export function xmlRootOf(text: string): string | undefined {
  if (!/^\s*</.test(text)) return undefined;
  return /<([A-Za-z][\w:.-]*)/.exec(text.slice(0, 1 << 16).replace(/<!--.*?(-->|$)/gs, ''))?.[1];
}

/** Unlike the library's decoder, this keeps control characters such as `&#27;` as they were written. */
const decode = (text: string): string =>
  text.includes('&') ? text.replace(/&(?:(lt|gt|amp|quot|apos)|#(\d+|x[\da-fA-F]+));/g, decodeReference) : text;

function decodeReference(reference: string, name?: string, digits?: string): string {
  if (name) return PREDEFINED[name];
  const code = Number(`0${digits}`);
  return code <= 0x10ffff ? String.fromCodePoint(code) : reference;
}

/**
 * Walks a document without keeping its tree, which would take many times the file's size. No DTD is loaded.
 * `fast-xml-parser` is too slow for large reports: it takes 2.5 times the CPU time, on Cobertura and on JUnit alike.
 */
export function visitXml({ file, text }: { file: string; text: string }, visitor: XmlVisitor): void {
  const refuse = (cause: string): never => {
    throw new InputError(cause, { file, line: lineAt(text, parser.startIndex) });
  };
  const open: string[] = [];
  let isComplete = false;
  let isCdata = false;
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        const depth = open.push(name);
        if (name === END_MARK) return void (isComplete = depth === 1);
        if (depth > MAX_NESTING) refuse(`the XML is ${TOO_DEEP}`);
        for (const key in attributes) attributes[key] = decode(attributes[key].trim());
        visitor.element({ name, attributes, depth });
      },
      onclosetag: () => void open.pop(),
      oncdatastart: () => void (isCdata = true),
      oncdataend: () => void (isCdata = false),
      ontext(written) {
        if (!visitor.text || open.length === 0 || !/\S/.test(written)) return;
        const content = written.replace(/\r\n?/g, '\n');
        visitor.text(open.at(-1)!, isCdata ? content : decode(content));
      },
      onprocessinginstruction(_, declaration) {
        if (declaration.includes('!ENTITY'))
          refuse('cannot be read as XML: it declares entities, which are never expanded');
      },
    },
    { xmlMode: true, decodeEntities: false },
  );
  // The parser forgives elements that are never closed. A mark after the end lies inside them, and so shows them.
  parser.write(text);
  parser.end(`<${END_MARK}/>`);
  if (!isComplete) throw new InputError('is truncated: an XML element is never closed', { file });
}

export function textAttribute({ name, attributes }: XmlElement, attribute: string, file: string): string {
  const value = attributes[attribute];
  if (value === undefined) throw new InputError(`a <${name}> has no "${attribute}"`, { file });
  return value;
}

export function numberAttribute(element: XmlElement, attribute: string, file: string): number {
  const text = textAttribute(element, attribute, file);
  const whole = digitsAt(text, 0, text.length);
  const value = whole < 0 ? toNumber(text) : whole;
  if (Number.isNaN(value)) throw new InputError(`<${element.name} ${attribute}="${text}"> is not a number`, { file });
  return value;
}
