import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { formatShare, plural } from '../../src/core/base/format';
import type { DashboardOverview } from '../../src/protocol/dashboard';
import type { ClusterDetail, ClusterScreen } from '../../src/protocol/types';
import { Button, Icon, QuietButton } from '../shared/controls';
import { savedDraft, saveDraft } from '../shared/host';
import { Pending, useLoaded } from '../shared/loading';
import { host } from './host';
import { describeCluster, Treemap } from './treemap';

const REVIEWED_AT_ONCE = 5;

/** One step into the picture: a cluster, or the clusters that had no room on the screen before. */
interface Place {
  name: string;
  node?: number;
  skipped: number;
}

const LEGEND = { passing: 'passes', mixed: 'some fail', failing: 'most fail', unknown: 'unknown' };

const TOP: Place = { name: 'Whole corpus', skipped: 0 };

function Members({ cluster }: { cluster: ClusterDetail }): VNode {
  const { members, traits, purity, passes, failures } = cluster;
  const unreviewed = members.filter(({ verdict }) => !verdict).slice(0, REVIEWED_AT_ONCE);
  const review = (some: typeof members): void => void host.reviewExecutions(some.map(({ id }) => id));
  return (
    <div class="members">
      <p>
        {describeCluster(cluster)}
        {passes + failures > 0 && <span class="estimated">; purity at least ≈ {formatShare(Math.max(0, purity))}</span>}
      </p>
      {traits.length > 0 && (
        <p>
          <span class="muted">Set apart by</span> {traits.join(', ')}
        </p>
      )}
      {unreviewed.length > 0 && (
        <Button secondary onClick={() => review(unreviewed)}>
          Review {unreviewed.length} from here
        </Button>
      )}
      <div class="ids" role="group" aria-label="Executions">
        {members.map((member) => (
          <QuietButton key={member.id} onClick={() => review([member])}>
            {member.verdict && (
              <span class={member.verdict}>
                <Icon name={member.verdict === 'pass' ? 'pass-filled' : 'error'} />
                <span class="visually-hidden">{member.verdict}ed</span>
              </span>
            )}
            {member.id}
          </QuietButton>
        ))}
      </div>
    </div>
  );
}

function Level(props: { place: Place; changes: unknown; takesFocus: boolean; onEnter: (place: Place) => void }): VNode {
  const { place, changes, takesFocus, onEnter } = props;
  const box = useRef<HTMLDivElement>(null);
  const loaded = useLoaded(
    async (): Promise<ClusterScreen & { cluster?: ClusterDetail }> => {
      if (place.node === undefined) return host.pruning(place.skipped);
      const cluster = await host.cluster(place.node);
      return { parts: cluster.parts, cluster };
    },
    [changes],
    { rests: true },
  );
  const { parts, rest, cluster } = loaded.value ?? {};
  useLayoutEffect(() => {
    if (takesFocus) box.current!.querySelector('button')?.focus({ preventScroll: true });
  }, [parts === undefined]);
  return (
    <div ref={box} class="level">
      {!parts && <Pending loaded={loaded} doing="Building the cluster tree" />}
      {parts && parts.length > 0 && (
        <Treemap
          parts={parts}
          rest={rest}
          onOpen={({ node, size }) => onEnter({ name: plural(size, 'execution'), node, skipped: 0 })}
          onOpenRest={() => onEnter({ name: 'Smaller clusters', skipped: place.skipped + parts.length })}
        />
      )}
      {cluster && <Members cluster={cluster} />}
    </div>
  );
}

/** The tree's current pruning, and whatever part of it the user has gone into. */
export function Clusters({ overview }: { overview: DashboardOverview }): VNode {
  const { stamp } = overview;
  const [{ trail, moved }, setState] = useState({
    trail: savedDraft<{ stamp: string; path: Place[] }>(),
    moved: false,
  });
  // Another corpus has another tree, in which the same nodes are other clusters.
  const path = trail?.stamp === stamp ? trail.path : [TOP];
  function go(next: Place[]): void {
    saveDraft({ stamp, path: next });
    setState({ trail: { stamp, path: next }, moved: true });
  }
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if ((key === 'Backspace' || key === 'Escape') && path.length > 1) go(path.slice(0, -1));
  };
  return (
    <section aria-label="Cluster tree" onKeyDown={onKeyDown}>
      <h2>Cluster tree</h2>
      <div class="trail">
        <nav aria-label="Path into the tree">
          {path.map(({ name }, depth) => (
            <>
              {depth > 0 && <Icon name="chevron-right" />}
              <QuietButton onClick={() => go(path.slice(0, depth + 1))}>{name}</QuietButton>
            </>
          ))}
        </nav>
        <p class="legend muted">
          Estimated:{' '}
          {Object.entries(LEGEND).map(([style, meaning]) => (
            <>
              <span>
                <i class={style} /> {meaning}
              </span>{' '}
            </>
          ))}
          <span>
            · Confirmed: <span class="passed">✓</span> <span class="failed">✗</span>
          </span>
        </p>
      </div>
      <Level
        key={JSON.stringify(path)}
        place={path.at(-1)!}
        changes={overview}
        takesFocus={moved && trail?.stamp === stamp}
        onEnter={(place) => go([...path, place])}
      />
      <p class="muted">
        Similar executions share a tile. Arrows move, Enter or a click goes in, and Backspace comes out.
      </p>
    </section>
  );
}
