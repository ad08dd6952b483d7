import type { CrashGroup } from '../corpus/corpus';

const WITNESSES = 20;
const WITHHELD = '…';

/** An error message often quotes the input. This leaves out what it quotes, and each word that the executions hold. */
export function redactedCause({ cause, crashes }: CrashGroup): string {
  const [, ending, kind = '', message] = /^([^:]*: )([\w.$]*(?:Error|Exception)\b)?(.*)$/s.exec(cause) ?? [];
  if (message === undefined) return cause;
  const contents = crashes
    .slice(0, WITNESSES)
    .map(({ input, output }) => `${input?.text() ?? ''} ${output?.text() ?? ''}`.toLowerCase());
  // Every crash in the group gave this same message, so an echoed word is in every one's content.
  const isEchoed = (word: string): boolean => contents.every((content) => content.includes(word.toLowerCase()));
  const redacted = message
    .replace(/(?<!\w)(["'`]).*?(?:\1(?!\w)|$)/g, WITHHELD)
    .replace(/<(?:n|path|address)>|\p{L}{3,}/gu, (word) => (word[0] !== '<' && isEchoed(word) ? WITHHELD : word));
  return ending + kind + redacted;
}
