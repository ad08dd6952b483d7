import { h, type VNode } from 'preact';
import { render } from 'preact-render-to-string';
import { shorten } from '../../core/checks/subject';
import { paletteColour } from '../../core/explore/palette';
import { formatCount, revealInvisible } from '../../core/format';
import type { MapColours, MapView } from '../../core/views/explore';

const SIDE = 800;
const LEGEND = { width: 340, row: 20 };
const NAMED = { pass: '#17692e', fail: '#b3261e' };

const element = (name: string, attributes: Record<string, unknown>, ...children: (VNode<object> | string)[]) =>
  h(name, attributes, children) as VNode<object>;

export function mapSvg({ x, y }: MapView, { legend, entries, rest }: MapColours): string {
  const unlisted = { name: rest, count: entries.filter((entry) => entry < 0).length };
  const layers = [unlisted, ...legend].map(({ name, count }, position) => {
    if (count === 0) return '';
    const { colour, estimated } = legend[position - 1] ?? {};
    const ink = colour === undefined ? '#b5b5b5' : typeof colour === 'number' ? paletteColour(colour) : NAMED[colour];
    const r = colour === undefined ? 1.5 : 2.5;
    const row = (position + 1) * LEGEND.row;
    const circles = [...entries.keys()]
      .filter((at) => entries[at] === position - 1)
      .map((at) => element('circle', { cx: (x[at] * SIDE).toFixed(1), cy: (y[at] * SIDE).toFixed(1), r }));
    const text = `${revealInvisible(shorten(name, 40))} (${formatCount(count)})`;
    return element(
      'g',
      estimated ? { fill: 'none', stroke: ink } : { fill: ink },
      element('circle', { cx: SIDE + 20, cy: row, r: 5 }),
      element('text', { x: SIDE + 32, y: row + 4, fill: '#222', stroke: 'none' }, text),
      h('g', {}, circles) as VNode<object>,
    );
  });
  const [width, height] = [SIDE + LEGEND.width, Math.max(SIDE, (legend.length + 2) * LEGEND.row)];
  const attributes = { xmlns: 'http://www.w3.org/2000/svg', viewBox: `0 0 ${width} ${height}`, role: 'img' };
  return render(
    element(
      'svg',
      { ...attributes, 'font-family': 'sans-serif', 'font-size': 13 },
      element('title', {}, `A map of ${formatCount(x.length)} executions`),
      element('rect', { width, height, fill: '#fff' }),
      ...layers,
    ),
  );
}
