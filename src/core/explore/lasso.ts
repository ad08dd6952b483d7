import type { MapView } from '../views/explore';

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
