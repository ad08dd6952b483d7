import { firstAtLeast } from '../collections';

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
