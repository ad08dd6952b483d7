import { firstAtLeast, getOrAdd, sum } from '../base/collections';

/**
 * Counts by line number, in the order in which the lines came. Reports list lines in rising order nearly always, and
 * while they do, this needs no hash table: a `Map` takes three times the memory and most of the time of reading.
 */
export class LineCounts {
  readonly numbers: number[] = [];
  private readonly counts: number[] = [];
  /** Made when a line first comes out of order. */
  private positions?: Map<number, number>;

  get size(): number {
    return this.numbers.length;
  }

  has(line: number): boolean {
    return this.find(line) >= 0;
  }

  add(line: number, count: number): void {
    const at = this.find(line);
    if (at < 0) this.append(line, count);
    else this.counts[at] += count;
  }

  raise(line: number, count: number): void {
    const at = this.find(line);
    if (at < 0) this.append(line, count);
    else if (count > this.counts[at]) this.counts[at] = count;
  }

  forEach(visit: (count: number, line: number) => void): void {
    this.numbers.forEach((line, at) => visit(this.counts[at], line));
  }

  private find(line: number): number {
    const { numbers, positions } = this;
    if (positions) return positions.get(line) ?? -1;
    if (numbers.length === 0 || line > numbers[numbers.length - 1]) return -1;
    const at = firstAtLeast(numbers, line);
    return numbers[at] === line ? at : -1;
  }

  private append(line: number, count: number): void {
    const { numbers } = this;
    if (!this.positions && numbers.length > 0 && line < numbers[numbers.length - 1]) {
      this.positions = new Map(numbers.map((known, at) => [known, at]));
    }
    this.positions?.set(line, numbers.length);
    numbers.push(line);
    this.counts.push(count);
  }
}

export interface CoveredFunction {
  /** 0 where the format does not say. */
  readonly line: number;
  readonly name: string;
  count: number;
}

/** What ran in one source file. Counts that are not above 0 are left out. */
export class FileCoverage {
  readonly lines = new LineCounts();
  readonly functions = new Map<string, CoveredFunction>();
  /** The report has a row for some line of this file, run or not. */
  isMeasured = false;

  /** For rows that count different runs or instances of a line. */
  addLine(line: number, count: number): void {
    this.isMeasured = true;
    if (count > 0 && line > 0) this.lines.add(line, count);
  }

  /** For rows that describe the same runs of a line again: the highest count stands. */
  raiseLine(line: number, count: number): void {
    this.isMeasured = true;
    if (count > 0 && line > 0) this.lines.raise(line, count);
  }

  /** `instance` tells apart functions that share both line and name. */
  addFunction({ line, name, count }: CoveredFunction, instance: string | number = ''): void {
    if (!(count > 0)) return;
    const start = Math.max(line, 0);
    getOrAdd(this.functions, `${start}:${name}:${instance}`, () => ({ line: start, name, count: 0 })).count += count;
  }
}

/** Source files by path. */
export type CoveredFiles = Map<string, FileCoverage>;

export interface Coverage {
  readonly format: string;
  readonly files: CoveredFiles;
  /** False when the report says nothing about functions. */
  readonly hasFunctions: boolean;
  /** What each named test ran. Filled only on request, and only by formats that name tests. */
  readonly tests: Map<string, CoveredFiles>;
  /** What had to be left out, and why. */
  readonly warnings: readonly string[];
}

export const countLines = (files: Iterable<FileCoverage>): number => sum([...files].map(({ lines }) => lines.size));

export const countFunctions = (files: Iterable<FileCoverage>): number =>
  sum([...files].map(({ functions }) => functions.size));

/** Counts keyed `file:line` and `file:line:function`, added up over all the reports given. */
export function toProfile(...reports: Pick<Coverage, 'files'>[]): Record<string, number> {
  const profile: Record<string, number> = {};
  const add = (key: string, count: number): void => void (profile[key] = (profile[key] ?? 0) + count);
  for (const { files } of reports) {
    for (const [path, { lines, functions }] of files) {
      lines.forEach((count, line) => add(`${path}:${line}`, count));
      for (const { line, name, count } of functions.values()) add(`${path}:${line}:${name}`, count);
    }
  }
  return profile;
}
