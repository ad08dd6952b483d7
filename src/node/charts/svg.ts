import { h, type VNode } from 'preact';
import { render } from 'preact-render-to-string';
import { groupBy } from '../../core/base/collections';
import { formatCount, revealInvisible } from '../../core/base/format';
import { shorten } from '../../core/base/text';
import type { MapColours, MapView } from '../../core/explore/views';
import { paletteColour } from '../../protocol/explore';

export type Element = VNode<object>;

export const element = (name: string, attributes: object, ...children: unknown[]): Element =>
  h(name, attributes as Record<string, unknown>, ...(children as VNode[])) as Element;

/** A picture on white, with its text escaped. */
export function svgText(
  title: string,
  { width, height }: { width: number; height: number },
  ...children: unknown[]
): string {
  const frame = { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox: `0 0 ${width} ${height}`, role: 'img' };
  const picture = element(
    'svg',
    { ...frame, 'font-family': 'sans-serif', 'font-size': 12 },
    element('title', {}, title),
    element('rect', { width, height, fill: 'white' }),
    ...children,
  );
  return `${render(picture)}\n`;
}

const SIDE = 800;
const LEGEND = { width: 340, row: 20 };
const NAMED = { pass: '#17692e', fail: '#b3261e' };

export function mapSvg({ x, y }: MapView, { legend, entries, rest }: MapColours): string {
  const members = groupBy(entries.keys(), (at) => entries[at]);
  const unlisted = { name: rest, count: members.get(-1)?.length ?? 0 };
  const layers = [unlisted, ...legend].map(({ name, count }, position) => {
    if (count === 0) return '';
    const { colour, estimated } = legend[position - 1] ?? {};
    const ink = colour === undefined ? '#b5b5b5' : typeof colour === 'number' ? paletteColour(colour) : NAMED[colour];
    const r = colour === undefined ? 1.5 : 2.5;
    const row = (position + 1) * LEGEND.row;
    const circles = members
      .get(position - 1)!
      .map((at) => element('circle', { cx: (x[at] * SIDE).toFixed(1), cy: (y[at] * SIDE).toFixed(1), r }));
    const text = `${revealInvisible(shorten(name, 40))} (${formatCount(count)})`;
    return element(
      'g',
      estimated ? { fill: 'none', stroke: ink } : { fill: ink },
      element('circle', { cx: SIDE + 20, cy: row, r: 5 }),
      element('text', { x: SIDE + 32, y: row + 4, fill: '#222', stroke: 'none' }, text),
      element('g', {}, circles),
    );
  });
  const size = { width: SIDE + LEGEND.width, height: Math.max(SIDE, (legend.length + 2) * LEGEND.row) };
  return svgText(`A map of ${formatCount(x.length)} executions`, size, layers);
}
