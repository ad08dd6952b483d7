// A message is fixed words with values filled in. These functions keep the words, so that one fault has one cause.
import { maxBy } from '../base/collections';
import type { Frame } from './trace';

const MAX_MESSAGE = 400;
const VALUE = '<value>';
const PLACEHOLDER = /<(?:value|path|url|id|address|time|n)>/;
/** An apostrophe inside a word opens nothing. A long value may have been cut before its closing quote. */
const QUOTED = /(?<![\w\\])b?(["'`])((?:\\.|(?!\1(?!\w))[^\\])*)(?:\1|$)|“[^”]*”|‘[^’]*’/g;
/** Words after which a colon brings the offending value, and not a further reason. */
const NAMES_A_VALUE =
  /\b(?:unknown|invalid|illegal|unsupported|unexpected|unrecogni[sz]ed|malformed|duplicate|bad|missing|no such|not found|got)\b[^:]*: /i;
/** Without digits or quotes, only the word before it shows that a word is an id. */
const LABELLED_ID =
  /((?:\b|_)(?:id|ID|Id|uuid)\b(?: ?[:=#] ?)|[a-z]Id[:=] ?|\b[A-Za-z_][\w.-]*=|\b(?:req|request|trace|job|txn|tmp)[-_](?!id\b))[\w+/.<>-]*[\w>]/g;
const NAME_WITH_NUMBER = /^(?:utf|ucs|sha|iso|latin|windows|rfc|crc|aes)(?:-\d+)+[a-z]{0,2}$/i;

/** A name has its digits in one short run, as `markdown2` and `base64url` have. */
const isMadeUp = (part: string): boolean =>
  !/^\d+(?:[a-z]{1,3}|e\d+)?$/i.test(part) &&
  part.length >= 6 &&
  /^[\da-f]*\d[\da-f]*$|\d{5}|\d[a-z]+\d|^\d|^(?=.*\d)\w{20}/i.test(part);

function blankDigits(word: string): string {
  if (!/\d/.test(word) || NAME_WITH_NUMBER.test(word)) return word;
  if (word.split(/[-_]/).some(isMadeUp)) return '<id>';
  return word.replace(/(?<!\w)(?:^-)?\d+(?:e\d+)?/g, '<n>').replace(/_\d{3,}/g, '_<n>');
}

/** Blanks whatever differs between two runs that went wrong in the same way. */
export function generalise(message: string): string {
  return message
    .slice(0, MAX_MESSAGE)
    .replace(QUOTED, VALUE)
    .replace(/\b(?!file:)[a-z]{2,10}:\/\/[^\s"'<>]*[^\s"'<>:,.)]/gi, '<url>')
    .replace(/\b\d{4}[-/]\d\d[-/]\d\d(?:[T ]\d\d:\d\d[\d:.,]*(?<=\d)(?:Z|[+-]\d\d:?\d\d)?)?/g, '<time>')
    .replace(/\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?(?:\d+ )?[A-Z][a-z]{2} +\d[\d ]* \d\d:\d\d:\d\d/g, '<time>')
    .replace(/(?:\b[A-Za-z]:|\bfile:|(?<![^\s"'`(),:<>=]))[^\s"'`(),:<>=]*(?<!<)[\\/][^\s"'`(),:<>]+/g, '<path>')
    .replace(/(?<![\w.+-])[\w.+-]+@[a-z][\w-]*(?:\.[\w-]+)+/gi, VALUE)
    .replace(/\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi, '<id>')
    .replace(/\b0x[\da-f]+\b|(?<=\w@)[\da-f]{5,}\b/gi, '<address>')
    .replace(/\b(?:(?=\d*[a-f])[\da-f]{8,}|\d{12,})\b/gi, '<id>')
    .replace(/-?\w[\w-]*/g, blankDigits)
    .replace(LABELLED_ID, `$1${VALUE}`)
    .replace(/<n>(?:(?:\.|, ?)<n>)+/g, '<n>')
    .replace(/\s+/g, ' ')
    .trim();
}

/** As `generalise`, and also blanks a value that stands bare at the end, as in `unknown tag: foo`. */
export function withoutValues(message: string): string {
  const text = generalise(message);
  const lead = NAMES_A_VALUE.exec(text);
  return lead ? text.slice(0, lead.index + lead[0].length) + VALUE : text;
}

const SMALL_WORD = /^(?:a|an|the|it|too|to|of|in|on|by|for|be|not|such|could|can|cannot|can't)$/i;
const VERB = /^(?:is|was|are|were|has|have|had|does|did|must|not|already)(?:n't)?$/i;
const USUAL_LAST_WORD =
  /^(?:failed|error|found|missing|empty|required|long|large|reached|exceeded|implemented|supported)\W?$/i;

/** Any word may be a bare value, but one is seldom among the first two, unless it is last or the subject of a verb. */
function firstWords(phrase: string): string {
  const words = phrase.split(' ');
  const kept: string[] = [];
  const last = words.length - (USUAL_LAST_WORD.test(words.at(-1)!) ? 0 : 1);
  for (let at = 0, weighty = 0; at < last && weighty < 2; at++) {
    const isWeighty = !SMALL_WORD.test(words[at]) && !VERB.test(words[at]);
    kept.push(isWeighty && VERB.test(words[at + 1] ?? '') ? VALUE : words[at]);
    if (isWeighty) weighty++;
  }
  return [...kept, ...(kept.length > 0 && kept.length < words.length ? ['…'] : [])].join(' ');
}

/**
 * The start of a message whose format is unknown. The place of the error tells most faults apart, so this need only
 * part those that share one. With `isChain`, colons join the reasons of wrapped errors, and all of them count.
 */
export function openingOf(message: string, isChain = false): string {
  const parts = withoutValues(message).split(/:(?: |$)/);
  if (parts.length > 1 && !isChain) return `${parts[0]}: …`;
  const last = parts.pop()!;
  // An author who marks one value by quotes, or has a number there, has left no other bare.
  return [...parts, PLACEHOLDER.test(last) ? last : firstWords(last) || (parts.length > 0 ? '…' : '')].join(': ');
}

const LITERAL = /(["'`])((?:\\.|(?!\1)[^\\])*)\1|;.*|[([{]|[)\]}]/g;
const HOLE = /\$?\{[^{}]*\}|%(?:\(\w+\))?[-\d.]*[sdrfi]/g;

interface Literal {
  /** The fixed words of its first line. A value stands between each two pieces. */
  pieces: string[];
  endsLine: boolean;
  /** The code before and after it. */
  before: string;
  after: string;
  end: number;
  /** How many brackets are open around it. */
  depth: number;
}

function literalsIn(statement: string): Literal[] {
  const literals: Literal[] = [];
  let depth = 0;
  for (const { 0: found, 1: quote, 2: written, index } of statement.matchAll(LITERAL)) {
    if (!quote) depth += '([{'.includes(found) ? 1 : -1;
    const end = index + found.length;
    const [before, after] = [statement.slice(0, index).replace(/\b[fr]+$/i, ''), statement.slice(end)];
    // A key and a separator are no words of the message.
    if (!quote || before.endsWith('[') || after.startsWith('.join')) continue;
    const [line, ...more] = written.split('\\n');
    const pieces = line.replaceAll('\\t', '\t').replace(/\\(.)/g, '$1').split(HOLE);
    literals.push({ pieces, endsLine: more.length > 0, before, after, end, depth });
  }
  return literals;
}

/** The message as the statement that raised it spells it. Empty if the statement does not. */
function templateIn(statement: string, message: string): string {
  const said = literalsIn(statement).filter(({ pieces }) => pieces.every((piece) => message.includes(piece.trim())));
  const main = maxBy(said, ({ pieces }) => pieces.join('').length);
  if (!main) return '';
  // Other literals, such as those of a condition or a further argument, may be in the message by chance.
  const isJoined = ({ before, after }: Literal): boolean =>
    /[+"'`]\s*$/.test(before) || /^\s*(?:\+|f?["'`])/.test(after);
  const joined = said.filter((one) => one === main || (one.depth === main.depth && isJoined(main) && isJoined(one)));
  const parts = joined.slice(0, joined.findIndex(({ endsLine }) => endsLine) + 1 || undefined);
  let template = /\+\s*$/.test(parts[0].before) ? VALUE : '';
  for (const [i, { pieces, endsLine, after, end }] of parts.entries()) {
    const next = parts[i + 1];
    const hasValue = next ? !/^[\s+]*$/.test(next.before.slice(end)) : !endsLine && /^\s*\+\s*\S/.test(after);
    template += pieces.join(VALUE) + (hasValue ? VALUE : '');
  }
  const fixed = template.split(VALUE);
  if (!/\p{L}/u.test(fixed.join(''))) return '';
  // The statement may go on in another line, or the error's class may add words of its own.
  const opening = message.trim().startsWith(fixed[0].trim()) ? '' : '… ';
  const closing = message.trim().endsWith(fixed.at(-1)!.trim()) ? '' : ' …';
  return (opening + template + closing)
    .replace(/(?:<value>)+/g, VALUE)
    .replace(/\s+/g, ' ')
    .trim();
}

/** An interpreter quotes both values and names. A name is spelt out in the line that failed. */
function interpretersWords(message: string, source: string): string {
  const isName = (text: string): boolean =>
    [`.${text}`, `['${text}']`, `["${text}"]`, `import ${text}`].some((form) => source.includes(form));
  const [text] = message.split(': ');
  const general = generalise(text.replace(/'(\w+)'/g, (quoted, name) => (isName(name) ? `«${name}»` : quoted)));
  return general.replace(/[«»]/g, "'");
}

/** These mean the same in whichever frame they arise. The name of a missing package is no value. */
const FIXED_MESSAGE =
  /^(?:Maximum call stack size exceeded|maximum recursion depth exceeded|(?:Cannot find (?:module|package)|No module named) '[@\w][\w./-]*')/;

/** What stays the same in the message of an exception that was raised in these frames. */
export function exceptionMessage(said: string, frames: readonly Frame[]): string {
  const fixed = FIXED_MESSAGE.exec(said);
  if (fixed) return fixed[0];
  const message = said.replace(/^(Cannot \w+ properties of) (?:null|undefined)/, '$1 null or undefined');
  if (frames.every(({ origin }) => origin === 'runtime')) return withoutValues(message);
  const [{ origin, source }] = frames;
  // How the standard library words its refusal depends on the value that it was given.
  if (origin === 'runtime') return '';
  if (source === undefined) return openingOf(message);
  const raising = /\b(?:(?:raise|throw|assert|new)\b|\w*Error\().*/.exec(source)?.[0];
  if (raising) return templateIn(raising, message) || openingOf(message);
  return interpretersWords(message, source);
}
