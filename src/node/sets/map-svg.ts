import { shorten } from '../../core/checks/subject';
import { groupBy } from '../../core/collections';
import { paletteColour } from '../../core/explore/palette';
import { formatCount, revealInvisible } from '../../core/format';
import type { MapColours, MapView } from '../../core/views/explore';
import { element, svgText } from '../svg';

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
