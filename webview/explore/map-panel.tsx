import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { formatCount } from '../../src/core/base/format';
import { COLOURINGS } from '../../src/protocol/explore';
import type { Colouring, Group } from '../../src/protocol/types';
import { QuietButton } from '../shared/controls';
import { Choice } from '../shared/fields';
import { useLoaded } from '../shared/loading';
import { useTheme } from '../shared/theme';
import { host } from './host';
import { PointMap } from './map';
import { inkOf } from './paint';

const LISTED_IN_LEGEND = 40;

export function MapPanel(props: {
  hasLabels: boolean;
  changes: number;
  listed?: Group[];
  onSelect: (ids: string[]) => void;
  onOpen: (id: string) => void;
}): VNode {
  const { listed, onSelect, onOpen } = props;
  const theme = useTheme();
  const [by, setBy] = useState<Colouring>('set');
  const [pointed, setPointed] = useState<string>();
  const colouring = useLoaded(() => host.colours(by), [by, props.changes]);
  const { value: map, problem = colouring.problem } = useLoaded(() => host.map(), [props.changes]);
  const colours = map?.ids.length === colouring.value?.entries.length ? colouring.value : undefined;
  const { value: [example] = [] } = useLoaded(async () => (pointed ? host.examples([pointed], {}) : []), [pointed]);
  const marked = useMemo(() => {
    const ids = new Set(listed?.flatMap((group) => group.ids));
    return Uint8Array.from(map?.ids ?? [], (id) => Number(ids.has(id)));
  }, [map, listed]);
  return (
    <section class="map-panel" aria-label="Map">
      <div class="controls">
        <Choice
          label="Colour by"
          value={by}
          options={COLOURINGS.filter((name) => props.hasLabels || name !== 'label')}
          onChange={setBy}
        />
        <div class="legend" role="group" aria-label="Legend: choose one to list its executions">
          {colours?.legend.slice(0, LISTED_IN_LEGEND).map(({ name, colour, estimated, count }, entry) => (
            <QuietButton onClick={() => onSelect(map!.ids.filter((_, at) => colours.entries[at] === entry))}>
              <span class={estimated ? 'dot ring' : 'dot'} style={{ color: inkOf(colour, theme) }} />
              <span class={estimated ? 'estimated' : undefined}>
                {name} ({formatCount(count)})
              </span>
            </QuietButton>
          ))}
          {colours && <span class="muted">Grey: {colours.rest}. Large: listed in the results.</span>}
        </div>
      </div>
      {map && colours ? (
        <PointMap
          scene={{ map, colours, marked, theme }}
          onSelect={(points) => onSelect(points.map((at) => map.ids[at]))}
          onPoint={(at) => setPointed(map.ids[at ?? -1])}
          onOpen={(at) => onOpen(map.ids[at])}
        />
      ) : (
        <p class="map note" role="status">
          {problem ?? 'Drawing the map…'}
        </p>
      )}
      <p class="pointed" role="status">
        {example && [example.id, example.label && `[${example.label}]`, example.excerpt].filter(Boolean).join(' ')}
      </p>
    </section>
  );
}
