export const DEFAULT_TIMEOUT = '30s';
export const DEFAULT_MAX_OUTPUT_MB = 16;

export const MEGABYTE = 2 ** 20;
const GIGABYTE = 2 ** 30;

/** A bound on what is read, and what to tell the user who passes it. */
export interface SizeLimit {
  readonly bytes: number;
  readonly advice: string;
}

/** Each is far above what real use brings. docs/corpus.md lists them. */
export const LIMITS = {
  line: { bytes: 256 * MEGABYTE, advice: 'Write one record a line, and keep long texts in files of their own' },
  /** A JSON Lines file, which is read as a stream. */
  records: { bytes: 8 * GIGABYTE, advice: 'Split it into several files, or keep a sample of it' },
  /** One input or output. */
  content: { bytes: 256 * MEGABYTE, advice: 'Leave it out, or cut it down' },
  /** A report, table or matrix, which is read whole. V8's longest string is just under 512 MB. */
  report: { bytes: 500 * MEGABYTE, advice: 'Split it, or leave out the parts that you do not need' },
  settings: { bytes: 16 * MEGABYTE, advice: 'Check that it is the right file' },
  set: { bytes: 64 * MEGABYTE, advice: 'Check that it is the right file' },
  log: { bytes: 256 * MEGABYTE, advice: 'If it is not a review log, move it out of the reviews folder' },
} satisfies Record<string, SizeLimit>;

/** Levels of JSON or XML. Libraries that recurse run out of stack a few times deeper. */
export const MAX_NESTING = 1000;
export const TOO_DEEP = `nested deeper than the limit of ${MAX_NESTING} levels. Flatten it, or store that part as text`;

/** Lines of a review log that are not JSON. A crash leaves one. */
export const MAX_TORN_LINES = 1000;

/** Lines of source in the ranges of one coverage report, where a few bytes can stand for any number. */
export const MAX_SPANNED_LINES = 10_000_000;

const formatSize = (bytes: number): string => (bytes < GIGABYTE ? `${bytes / MEGABYTE} MB` : `${bytes / GIGABYTE} GB`);

/** Ends a sentence such as "it is larger than". */
export const describeLimit = ({ bytes, advice }: SizeLimit): string => `the limit of ${formatSize(bytes)}. ${advice}`;
