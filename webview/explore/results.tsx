import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { sum } from '../../src/core/base/collections';
import { messageOf } from '../../src/core/base/errors';
import { formatCount, plural } from '../../src/core/base/format';
import type { ExecutionSet, Group, SearchQuery, SetChange } from '../../src/protocol/types';
import { QuietButton } from '../shared/controls';
import { useLoaded } from '../shared/loading';
import { host } from './host';

const AT_FIRST = 4;
const MORE = 25;

export type SetListing = 'similar' | 'members' | 'dismissed';
export type Source =
  { kind: 'search'; query: SearchQuery } | { kind: 'selection'; ids: string[] } | { kind: SetListing };

interface Found {
  source: Source;
  groups?: Group[];
  problem?: string;
  /** Another list is on its way. */
  isStale: boolean;
}

async function groupsFrom(source: Source, set?: ExecutionSet): Promise<Group[]> {
  if (source.kind === 'search') return host.search(source.query);
  if (source.kind === 'selection') return host.group(source.ids);
  if (!set) return [];
  return source.kind === 'similar' ? host.similar(set.name) : host.group(set[source.kind]);
}

export function useFound(source: Source, set?: ExecutionSet): Found {
  const isOfSet = source.kind !== 'search' && source.kind !== 'selection';
  const stamp = useMemo(() => (isOfSet ? JSON.stringify(set) : ''), [isOfSet, set]);
  const { value } = useLoaded(
    () =>
      groupsFrom(source, set).then(
        (groups) => ({ source, stamp, groups }),
        (error) => ({ source, stamp, problem: messageOf(error) }),
      ),
    [source, stamp],
  );
  return { source, ...value, isStale: value?.source !== source || value.stamp !== stamp };
}

interface Props {
  found: Found;
  set?: ExecutionSet;
  changes: number;
  onChange: (change: SetChange) => Promise<boolean>;
  onOpen: (id: string) => void;
}

type Standing = (id: string) => 'member' | 'dismissed' | undefined;

function GroupList({ group, standing, ...props }: Props & { group: Group; standing: Standing }): VNode {
  const { found, set, changes, onChange, onOpen } = props;
  const { ids, words } = group;
  const [shown, setShown] = useState({ ids, count: AT_FIRST });
  const count = shown.ids === ids ? shown.count : AT_FIRST;
  const query = found.source.kind === 'search' ? found.source.query : {};
  const { value: examples = [] } = useLoaded(() => host.examples(ids.slice(0, count), query), [ids, count, changes]);
  // What the user has said of one execution outlasts what they say of its group, unless the list is of just those.
  const open = ['members', 'dismissed'].includes(found.source.kind) ? ids : ids.filter((id) => !standing(id));
  const name = words.join(', ') || 'no words';
  const toggle = (id: string, wanted: ReturnType<Standing>): void =>
    void onChange({ [standing(id) === wanted ? 'forget' : wanted === 'member' ? 'add' : 'dismiss']: [id] });
  return (
    <div class="group" role="group" aria-label={name}>
      <div class="controls">
        <h3>
          {name} <span class="muted">({formatCount(ids.length)})</span>
        </h3>
        {set && found.source.kind !== 'members' && (
          <QuietButton icon="add" onClick={() => void onChange({ add: open })}>
            Add group
          </QuietButton>
        )}
        {set && found.source.kind !== 'dismissed' && (
          <QuietButton icon="circle-slash" onClick={() => void onChange({ dismiss: open })}>
            Dismiss group
          </QuietButton>
        )}
      </div>
      <ul>
        {examples.map(({ id, excerpt, label, verdict }) => (
          <li>
            <button type="button" class="example" onClick={() => onOpen(id)}>
              <b>{id}</b> {label && <span class="muted">[{label}] </span>}
              {verdict && <b class={verdict}>{verdict} </b>}
              {excerpt}
            </button>
            {set && (
              <>
                <QuietButton
                  icon="add"
                  title={`Add ${id}`}
                  pressed={standing(id) === 'member'}
                  onClick={() => toggle(id, 'member')}
                />
                <QuietButton
                  icon="circle-slash"
                  title={`Dismiss ${id}`}
                  pressed={standing(id) === 'dismissed'}
                  onClick={() => toggle(id, 'dismissed')}
                />
              </>
            )}
          </li>
        ))}
      </ul>
      {ids.length > count && (
        <QuietButton icon="chevron-down" onClick={() => setShown({ ids, count: count + MORE })}>
          Show {Math.min(MORE, ids.length - count)} more
        </QuietButton>
      )}
    </div>
  );
}

export function Results(props: Props): VNode {
  const { found, set } = props;
  const { source, groups = [], problem, isStale } = found;
  const [undoing, setUndoing] = useState<SetChange>();
  const [savingOver, setSavingOver] = useState<ExecutionSet>();
  const standing = useMemo((): Standing => {
    const [members, dismissed] = [new Set(set?.members), new Set(set?.dismissed)];
    return (id) => (members.has(id) ? 'member' : dismissed.has(id) ? 'dismissed' : undefined);
  }, [set]);
  const isBusy = isStale || (set !== undefined && savingOver === set);

  async function change(made: SetChange): Promise<boolean> {
    // A second click must not fall on a group that the user has not seen.
    if (isBusy && source.kind !== 'search' && source.kind !== 'selection') return false;
    setSavingOver(set);
    const touched = [made.add, made.dismiss, made.forget].flatMap((ids) => ids ?? []);
    const were = (was: ReturnType<Standing>): string[] => touched.filter((id) => standing(id) === was);
    setUndoing(
      made === undoing ? undefined : { add: were('member'), dismiss: were('dismissed'), forget: were(undefined) },
    );
    return props.onChange(made);
  }
  const titles = {
    search: 'found',
    selection: 'selected on the map',
    similar: 'like the set',
    members: 'in the set',
    dismissed: 'dismissed',
  };
  const total = `${plural(sum(groups.map(({ ids }) => ids.length)), 'execution')} ${titles[source.kind]}`;
  return (
    <section class="results" aria-label="Results" aria-busy={isBusy}>
      <div class="controls">
        <h2 aria-live="polite">{isStale ? 'Looking…' : total}</h2>
        {undoing && (
          <QuietButton icon="discard" onClick={() => void change(undoing)}>
            Undo
          </QuietButton>
        )}
      </div>
      {problem && (
        <p class="alert" role="alert">
          {problem}
        </p>
      )}
      {groups.map((group) => (
        <GroupList {...props} group={group} standing={standing} onChange={change} />
      ))}
    </section>
  );
}
