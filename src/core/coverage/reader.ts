import { getOrAdd } from '../base/collections';
import { InputError, type Place } from '../base/errors';
import { formatCount } from '../base/format';
import { LIMITS, MAX_SPANNED_LINES } from '../base/limits';
import { FileCoverage, type CoveredFiles } from './coverage';
import type { Script } from './v8-script';

/** A coverage file, parsed just far enough to tell its format. */
export interface Report {
  readonly file: string;
  readonly text: string;
  /** Its JSON objects: one, unless several were written one after another. */
  readonly json: readonly Record<string, unknown>[];
  readonly xmlRoot?: string;
}

/** The program's files, by the paths that a report gives them. */
export interface Sources {
  /** The path under which a file appears in profiles. */
  nameOf(path: string): string;
  exists(path: string): boolean;
  /** The script that V8 ran, or the reason why it cannot be had. */
  script(url: string, length: number | undefined, cachedMap: unknown): Script | string;
}

export interface CoverageReader {
  /** The format as people know it. */
  readonly title: string;
  recognises(report: Report): boolean;
  read(report: Report, into: CoverageBuilder): void;
}

export class CoverageBuilder {
  readonly files: CoveredFiles = new Map();
  readonly tests = new Map<string, CoveredFiles>();
  readonly warnings: string[] = [];
  hasFunctions = false;
  private spanned = 0;

  constructor(
    readonly sources: Sources,
    readonly byTest = false,
  ) {}

  file(path: string): FileCoverage {
    return this.fileIn(this.files, path);
  }

  /** Call it before adding a range of lines. */
  countSpan(lines: number, place: Place): void {
    if ((this.spanned += Math.max(lines, 0)) <= MAX_SPANNED_LINES) return;
    const limit = `the limit of ${formatCount(MAX_SPANNED_LINES)} lines`;
    throw new InputError(`its ranges span more than ${limit}. ${LIMITS.report.advice}`, place);
  }

  /** What one test ran of a file, unless tests are not wanted or this one has no name. */
  testFile(test: string, path: string): FileCoverage | undefined {
    if (!this.byTest || test === '') return undefined;
    const files = getOrAdd(this.tests, test, (): CoveredFiles => new Map());
    return this.fileIn(files, path);
  }

  private fileIn(files: CoveredFiles, path: string): FileCoverage {
    return getOrAdd(files, this.sources.nameOf(path), () => new FileCoverage());
  }
}

const ZERO = 48;

/** The number that a stretch of text spells, if it is 1 to 15 digits and nothing else. Otherwise -1. */
export function digitsAt(text: string, start: number, end: number): number {
  if (end <= start || end - start > 15) return -1;
  let value = 0;
  for (let at = start; at < end; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit < 0 || digit > 9) return -1;
    value = value * 10 + digit;
  }
  return value;
}

/** NaN for blank text, which `Number` reads as 0, and for infinities. */
export function toNumber(text: string | undefined): number {
  const value = text?.trim() ? Number(text) : NaN;
  return Number.isFinite(value) ? value : NaN;
}
