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

/** Some text on one line, cut to a length. */
export function shorten(text: string, length = 120): string {
  const line = text.slice(0, length + 1).replaceAll('\n', '↵');
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}
