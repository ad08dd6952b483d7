import type { CrashGroup } from '../corpus/corpus';

const WITNESSES = 20;
const WITHHELD = '…';
/** A shorter word is part of almost any text, so it counts as an echo only where it stands alone. */
const LONG_WORD = 3;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z]+/g) ?? [];

function holds(content: string, word: string): boolean {
  return word.length >= LONG_WORD ? content.includes(word) : new RegExp(`(?<![a-z])${word}(?![a-z])`).test(content);
}

/** An error message often quotes the input. This leaves out what it quotes, and each word that the executions hold. */
export function redactedCause({ cause, crashes }: CrashGroup): string {
  const [, ending, kind = '', message] =
    /^([^:]*: )([\w.$]*(?:Error|Exception)\b(?: \[\w+\])?:? ?)?(.*)$/s.exec(cause) ?? [];
  if (!message) return cause;
  const contents = crashes.slice(0, WITNESSES).flatMap(({ input, output }) => {
    const text = input?.text();
    return text === undefined ? [] : [`${text} ${output?.text() ?? ''}`.toLowerCase()];
  });
  // With no input to compare, nothing tells the program's words from its users'.
  if (contents.length === 0) return ending + kind + WITHHELD;
  // Every crash in the group gave this same message, so an echoed word is in every one's content.
  const isEchoed = (word: string): boolean => contents.every((content) => holds(content, word));
  // An input may spell other letters as escapes or in another encoding, where they would not be found.
  const isPrivate = (chunk: string): boolean =>
    /[^ -~…]/.test(chunk) || wordsOf(chunk.replace(/<(?:n|path|address)>/g, ' ')).some(isEchoed);
  const redacted = message
    .replace(/(?<!\w)(["'`]).*?(?:\1(?!\w)|$)/g, WITHHELD)
    .replace(/\S+/g, (chunk) => (isPrivate(chunk) ? WITHHELD : chunk))
    .replace(/…(?: …)+/g, WITHHELD);
  return ending + kind + redacted;
}
