import type { ExecutionView } from '../core/corpus/views';
import type { ExecutionSet, SetChange } from '../core/explore/set';
import type { Colouring, Example, Group, MapColours, MapView, SearchQuery, SetList } from '../core/explore/views';

export { COLOURINGS, DEFAULT_GROUPS, DEFAULT_RETRIEVED, VERDICT_FILTERS } from '../core/explore/views';

export type Point = readonly [x: number, y: number];

/** The positions of the points inside a closed path, by the even-odd rule. */
export function insideLasso({ x, y }: Pick<MapView, 'x' | 'y'>, path: readonly Point[]): number[] {
  const inside = new Uint8Array(x.length);
  path.forEach(([ax, ay], at) => {
    const [bx, by] = path[(at + 1) % path.length];
    for (let i = 0; i < x.length; i++) {
      if (ay > y[i] !== by > y[i] && x[i] < ax + ((bx - ax) * (y[i] - ay)) / (by - ay)) inside[i] ^= 1;
    }
  });
  return [...inside.keys()].filter((i) => inside[i]);
}

/** Okabe and Ito's colours come first, since colour-blind readers can tell them apart. They show on light and dark. */
const FIRST = ['#0f8ad4', '#e69f00', '#009e73', '#cc79a7', '#d55e00', '#56b4e9'];
const GOLDEN_ANGLE = 137.5;

export const paletteColour = (position: number): string =>
  FIRST[position] ?? `hsl(${(position * GOLDEN_ANGLE + 170) % 360}, 65%, ${[45, 62, 54][position % 3]}%)`;

export interface ExploreState {
  /** The set that is being grown. */
  set?: string;
}

export interface ExploreHost {
  about(): Promise<ExploreState & { corpus: string; labels: string[]; hasCoverage: boolean }>;
  choose(set: string): Promise<void>;
  search(query: SearchQuery): Promise<Group[]>;
  similar(set: string): Promise<Group[]>;
  set(name: string): Promise<ExecutionSet>;
  group(ids: string[]): Promise<Group[]>;
  examples(ids: string[], query: SearchQuery): Promise<Example[]>;
  execution(id: string): Promise<ExecutionView>;
  sets(): Promise<SetList>;
  createSet(name: string, change: SetChange): Promise<string>;
  changeSet(name: string, change: SetChange): Promise<void>;
  map(): Promise<MapView>;
  colours(by: Colouring): Promise<MapColours>;
  review(id: string): Promise<void>;
  run(command: 'reviewSet' | 'deleteSet' | 'addBehaviourTest', set: string): Promise<void>;
}

export interface ExploreView {
  choose(set: string): void;
}
