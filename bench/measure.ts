import { quantile } from '../src/core/base/statistics';

/** One line of the results. */
export interface Figure {
  name: string;
  value: number;
  unit: string;
  atMost?: number;
  atLeast?: number;
}

/** What a `*.bench.ts` file exports as its default. With `large`, it also takes the sizes that need minutes. */
export type Benchmark = (report: (figure: Figure) => void, options: { large: boolean }) => Promise<void>;

export async function timeMs(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of each piece of work. They take turns, so that a noisy machine slows all alike. */
export async function sideBySide(works: (() => unknown)[], rounds = 3): Promise<number[]> {
  const times = works.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, work] of works.entries()) times[i].push(await timeMs(work));
  }
  return times.map((values) => quantile(values, 0.5));
}
