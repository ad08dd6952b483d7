import { diffArrays } from 'diff';
import { wordCutter } from '../../../src/core/base/words';
import { styled, type Mark, type Span } from './spans';

const MOST_MS = 30;

interface Token extends Span {
  text: string;
}

/** Part of a text. */
export interface Passage extends Span {
  text: string;
}

export type Pair<T> = [before: T, after: T];

const contentOf = ({ text, start, end }: Passage): string => text.slice(start, end);

const cut = wordCutter();

/** All but the spacing. */
function tokensOf(passage: Passage): Token[] {
  let end = passage.start;
  return cut(contentOf(passage))
    .map((text) => ({ text, start: end, end: (end += text.length) }))
    .filter(({ text }) => !' \t\n'.includes(text[0]));
}

/** How many items two lists share at their beginning, and how many more at their end. */
export function commonEnds(lengths: Pair<number>, same: (before: number, after: number) => boolean): Pair<number> {
  const shortest = Math.min(...lengths);
  let [head, tail] = [0, 0];
  while (head < shortest && same(head, head)) head++;
  while (head + tail < shortest && same(lengths[0] - tail - 1, lengths[1] - tail - 1)) tail++;
  return [head, tail];
}

/** All that lies between the first difference and the last. */
export function roughChanges(passages: Pair<Passage>, style = 'changed'): Pair<Mark[]> {
  const [before, after] = passages.map(contentOf);
  const [head, tail] = commonEnds([before.length, after.length], (i, j) => before[i] === after[j]);
  const whole = ({ text, start, end }: Passage): Span => ({
    // Half of a surrogate pair is no character.
    start: start + head - Number(/[\ud800-\udbff]/.test(before[head - 1] ?? '')),
    end: end - tail + Number(tail > 0 && /[\udc00-\udfff]/.test(text[end - tail])),
  });
  return passages.map((passage) => styled([whole(passage)], style).filter(({ start, end }) => end > start)) as Pair<
    Mark[]
  >;
}

/** What differs, word by word. Spacing is marked apart, so that a formatter's real mistakes stand out from its work. */
export function wordChanges(passages: Pair<Passage>): Pair<Mark[]> {
  const tokens = passages.map(tokensOf);
  const [before, after] = tokens.map((side) => side.map(({ text }) => text));
  const runs = diffArrays(before, after, { timeout: MOST_MS });
  if (!runs) return roughChanges(passages);

  const marks: Pair<Mark[]> = [[], []];
  const next = [0, 0];
  const gapBefore = (side: number): Passage => ({
    text: passages[side].text,
    start: tokens[side][next[side] - 1]?.end ?? passages[side].start,
    end: tokens[side][next[side]]?.start ?? passages[side].end,
  });
  const compareGaps = (): void =>
    roughChanges([gapBefore(0), gapBefore(1)], 'respaced').forEach((found, side) => marks[side].push(...found));
  let afterChange = false;
  for (const { added, removed, count } of runs) {
    if (added || removed) {
      const side = Number(added);
      const { start } = tokens[side][next[side]];
      marks[side].push({ start, end: tokens[side][(next[side] += count) - 1].end, style: 'changed' });
      afterChange = true;
      continue;
    }
    for (let i = 0; i < count; i++, next[0]++, next[1]++, afterChange = false) if (!afterChange) compareGaps();
  }
  if (!afterChange) compareGaps();
  return marks;
}
