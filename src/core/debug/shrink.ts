import { getOrAdd, range } from '../base/collections';
import { wordCutter } from '../base/words';

/** Each splits text so that the pieces join to the whole: lines, tags and words with what lies between, characters. */
const CUTTERS = [(text: string) => text.split(/(?<=\n)/), wordCutter('<[^<>]*>'), (text: string) => [...text]];
/** Removing a few neighbours together gets past pairs, such as brackets, that cannot go alone. */
const SMALL_SIZES = [4, 3, 2, 1];

interface ShrinkOptions {
  /** How many candidates to try at once. */
  atOnce: number;
  mostTries: number;
  onShrunk?(text: string): void;
}

function sizesFor(count: number): number[] {
  const sizes = [];
  for (let size = Math.ceil(count / 2); size > SMALL_SIZES[0]; size = Math.ceil(size / 2)) sizes.push(size);
  return [...sizes, ...SMALL_SIZES];
}

/** Delta debugging: removes ever smaller parts of `text` while it still fails. `isMinimal` is false if tries ran out. */
export async function shrink(
  text: string,
  stillFails: (candidate: string) => Promise<boolean>,
  { atOnce, mostTries, onShrunk }: ShrinkOptions,
): Promise<{ text: string; isMinimal: boolean }> {
  const outcomes = new Map<string, Promise<boolean>>();
  const attempt = (candidate: string): Promise<boolean> => getOrAdd(outcomes, candidate, () => stillFails(candidate));

  async function sweep(pieces: string[], size: number): Promise<string[]> {
    const stride = size > SMALL_SIZES[0] ? size : 1;
    for (let start = 0; start < pieces.length && outcomes.size < mostTries;) {
      const starts = range(atOnce)
        .map((i) => start + i * stride)
        .filter((at) => at < pieces.length);
      const found = (await Promise.all(starts.map((at) => attempt(pieces.toSpliced(at, size).join(''))))).indexOf(true);
      if (found < 0) start += starts.length * stride;
      else {
        start = starts[found];
        pieces = pieces.toSpliced(start, size);
        onShrunk?.(pieces.join(''));
      }
    }
    return pieces;
  }

  for (let before; before !== text && outcomes.size < mostTries;) {
    before = text;
    for (const cut of CUTTERS) {
      let pieces = text ? cut(text) : [];
      for (const size of sizesFor(pieces.length)) pieces = await sweep(pieces, size);
      text = pieces.join('');
    }
  }
  return { text, isMinimal: outcomes.size < mostTries };
}
