import { hierarchy, treemap } from 'd3-hierarchy';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { sum } from '../../src/core/base/collections';
import { formatCount, plural, regionName } from '../../src/core/base/format';
import type { ClusterScreen, ClusterView } from '../../src/protocol/types';

const HEIGHT_PX = 320;
/** Smaller tiles are enlarged to about this area, so that each can be read and clicked. */
const LEAST_AREA_PX = 2000;

interface Tile {
  size: number;
  cluster?: ClusterView;
  children?: Tile[];
}

export function describeCluster({ size, passes, failures, symptoms }: ClusterView): string {
  const verdicts =
    passes + failures === 0 ? 'none reviewed' : `${formatCount(passes)} passed, ${formatCount(failures)} failed`;
  return `${plural(size, 'execution')}, ${verdicts}${symptoms.length > 0 ? `, mostly ${regionName(symptoms)}` : ''}`;
}

function moveFocus(event: KeyboardEvent): void {
  const tile = event.target as HTMLElement;
  const { nextElementSibling: next, previousElementSibling: previous } = tile;
  const other = { ArrowRight: next, ArrowDown: next, ArrowLeft: previous, ArrowUp: previous }[event.key];
  if (other === undefined) return;
  event.preventDefault();
  (other as HTMLElement | null)?.focus();
}

interface TreemapProps extends ClusterScreen {
  onOpen: (cluster: ClusterView) => void;
  onOpenRest: () => void;
}

/** Clusters as buttons whose areas follow their sizes. */
export function Treemap({ parts, rest, onOpen, onOpenRest }: TreemapProps): VNode {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(innerWidth);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    observer.observe(box.current!);
    return () => observer.disconnect();
  }, []);

  const tiles: Tile[] = parts.map((cluster) => ({ size: cluster.size, cluster }));
  if (rest) tiles.push({ size: rest.size });
  const least = (sum(tiles.map(({ size }) => size)) * LEAST_AREA_PX) / (width * HEIGHT_PX);
  const root = hierarchy<Tile>({ size: 0, children: tiles }).sum(({ size }) => size && Math.max(size, least));
  const placed = treemap<Tile>().size([width, HEIGHT_PX])(root).children ?? [];
  return (
    <div
      ref={box}
      style={{ height: `${HEIGHT_PX}px` }}
      class="treemap"
      role="toolbar"
      aria-label="Clusters"
      onKeyDown={moveFocus}
    >
      {placed.map(({ x0, x1, y0, y1, data: { size, cluster } }, position) => {
        const style = { left: `${x0}px`, width: `${x1 - x0}px`, top: `${y0}px`, height: `${y1 - y0}px` };
        const common = { style, tabIndex: position === 0 ? 0 : -1 };
        if (!cluster) {
          return (
            <button key="rest" class="tile" {...common} onClick={onOpenRest}>
              <span>{plural(rest!.count, 'more cluster')}</span>
            </button>
          );
        }
        const { node, passes, failures, symptoms, traits } = cluster;
        const kind = symptoms.length > 0 ? 'failing' : failures > 0 ? 'mixed' : passes > 0 ? 'passing' : '';
        const name = describeCluster(cluster);
        return (
          <button
            key={node}
            class={`tile ${kind}`}
            {...common}
            title={[name, ...traits].join('\n')}
            onClick={() => onOpen(cluster)}
          >
            <span class="visually-hidden">{name}</span>
            <b aria-hidden="true">{formatCount(size)}</b>
            <span class="verdicts" aria-hidden="true">
              {failures > 0 && <span class="failed">✗{failures}</span>}
              {passes > 0 && <span class="passed">✓{passes}</span>}
            </span>
            <span class={symptoms.length > 0 ? 'caption estimated' : 'caption'}>
              {regionName(symptoms) || traits[0]}
            </span>
          </button>
        );
      })}
    </div>
  );
}
