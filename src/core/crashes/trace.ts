export interface Frame {
  /** The function. Empty if it has no name, or the trace does not give it. */
  name: string;
  file: string;
  /** The line, with the column if the trace gives one. */
  position: string;
  /** `library` is an installed package. `runtime` is the language itself and its standard library. */
  origin: 'own' | 'library' | 'runtime';
  /** The text of the line, from the failing statement on if that is known. */
  source?: string;
}

export interface Fault {
  /** Such as `TypeError` or `panic`. */
  kind: string;
  /** What is left of the message without the values of this run. It may be empty. */
  message: string;
  /** Innermost first. */
  frames: Frame[];
  /** The errors that led to this one, the earliest last. */
  causes?: Fault[];
  /** The next error was raised while this one was being handled, and does not name it as its cause. */
  wasHandled?: boolean;
}

export interface Trace {
  fault: Fault;
  /** The index of the first line after it. */
  end: number;
  /** The runtime printed it as it ended the program. Any other trace may be one that the program logged. */
  isFinal: boolean;
  /** It looks final, but the program could have logged the very same. What follows it decides. */
  mayBeLogged?: boolean;
}

/** Finds the traces of one language in the lines of standard error. */
export type TraceReader = (lines: readonly string[]) => Trace[];

/** The name of the code outside every function. */
export const TOP_LEVEL = 'the top level';

export const isStackOverflow = ({ kind, message }: Fault): boolean =>
  /^RecursionError|^StackOverflowError|stack-overflow$/.test(kind) || /^(Maximum call|stack overflow)/.test(message);

/** The index of the first line from `start` on that does not pass the test. */
export function skipWhile(lines: readonly string[], start: number, test: (line: string) => boolean): number {
  let at = start;
  while (at < lines.length && test(lines[at])) at++;
  return at;
}

export const indicesOf = (lines: readonly string[], pattern: RegExp): number[] =>
  lines.flatMap((line, at) => (pattern.test(line) ? at : []));
