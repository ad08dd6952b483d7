import { diffArrays } from 'diff';
import { getOrAdd, range } from '../../../src/core/base/collections';
import { commonEnds, roughChanges, wordChanges, type Pair, type Passage } from './changes';
import type { Rows } from './rows';
import { clip, firstWhere, type Mark } from './spans';

const MOST_MS = 250;
const MOST_ROWS = 600_000;
const LONGEST_FOR_WORDS = 40_000;

/** Rows of the two texts that are shown side by side. */
export interface Stretch {
  /** How many rows of the diff come before it. */
  top: number;
  first: Pair<number>;
  count: Pair<number>;
  /** Its rows match one for one, but for spacing. */
  matched: boolean;
}

/** Lines up the rows of two texts, within bounds on time. Words are compared only in rows that are drawn. */
export class Alignment {
  readonly stretches: Stretch[] = [];
  /** How many rows the diff has. */
  height = 0;
  /** The texts differ too much to line up, so rows are paired by position. */
  readonly isRough: boolean;
  /** Word changes, by the row of the diff at which they begin. */
  private readonly known = new Map<number, Pair<Mark[]>>();

  constructor(readonly rows: Pair<Rows>) {
    const [before, after] = rows;
    const [head, tail] = commonEnds([before.count, after.count], (i, j) => before.textOf(i) === after.textOf(j));
    const middle = rows.map(({ count }) => count - head - tail) as Pair<number>;
    const keys = (side: number): string[] =>
      range(middle[side]).map((row) => rows[side].textOf(head + row).replace(/[ \t\n]+/g, ''));
    const runs = middle[0] + middle[1] <= MOST_ROWS ? diffArrays(keys(0), keys(1), { timeout: MOST_MS }) : undefined;
    this.isRough = !runs;
    this.add([head, head], true);
    if (!runs) this.add(middle, false);
    for (const { added, removed, count } of runs ?? []) {
      this.add([added ? 0 : count, removed ? 0 : count], !added && !removed);
    }
    this.add([tail, tail], true);
  }

  /** The parts of stretches between two rows of the diff. */
  between(top: number, bottom: number): { stretch: Stretch; rows: Pair<number[]> }[] {
    const { stretches } = this;
    const reaching = (row: number): number => firstWhere(stretches.length, (i) => stretches[i].top >= row);
    return stretches.slice(Math.max(0, reaching(top + 1) - 1), reaching(bottom)).map((stretch) => {
      const skipped = Math.max(0, top - stretch.top);
      const rows = stretch.count.map((count, side) =>
        range(Math.max(0, Math.min(count, bottom - stretch.top) - skipped)).map(
          (i) => stretch.first[side] + skipped + i,
        ),
      );
      return { stretch, rows: rows as Pair<number[]> };
    });
  }

  /** The row of the diff that shows a row of one text. */
  positionOf(side: number, row: number): number {
    const { stretches } = this;
    const stretch =
      stretches[firstWhere(stretches.length, (i) => stretches[i].first[side] + stretches[i].count[side] > row)];
    return stretch ? stretch.top + row - stretch.first[side] : 0;
  }

  /** What changed within one row. */
  changes(stretch: Stretch, side: number, row: number): Mark[] {
    const { top, first, count, matched } = stretch;
    const offset = row - first[side];
    const alongside = this.passages(stretch, offset, 1);
    if (matched) {
      const same = this.rows[0].textOf(first[0] + offset) === this.rows[1].textOf(first[1] + offset);
      return same ? [] : getOrAdd(this.known, top + offset, () => wordChanges(alongside))[side];
    }
    const whole = this.passages(stretch, 0, Math.max(...count));
    if (whole.some(({ start, end }) => end - start > LONGEST_FOR_WORDS)) return roughChanges(alongside)[side];
    return clip(getOrAdd(this.known, top, () => wordChanges(whole))[side], this.rows[side].span(row));
  }

  private passages({ first, count }: Stretch, offset: number, length: number): Pair<Passage> {
    return this.rows.map((rows, side) => {
      const rowAt = (position: number): number => first[side] + Math.min(position, count[side]);
      return { text: rows.text, ...rows.span(rowAt(offset), rowAt(offset + length)) };
    }) as Pair<Passage>;
  }

  private add(count: Pair<number>, matched: boolean): void {
    if (count[0] + count[1] === 0) return;
    let last = this.stretches.at(-1);
    if (last?.matched !== matched) {
      const first: Pair<number> = last ? [last.first[0] + last.count[0], last.first[1] + last.count[1]] : [0, 0];
      this.stretches.push((last = { top: this.height, first, count: [0, 0], matched }));
    }
    last.count = [last.count[0] + count[0], last.count[1] + count[1]];
    this.height = last.top + Math.max(...last.count);
  }
}
