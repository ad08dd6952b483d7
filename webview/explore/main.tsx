import { render, type VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { messageOf } from '../../src/core/base/errors';
import type { SetChange } from '../../src/protocol/types';
import type { ExploreHost } from '../../src/protocol/explore';
import { ContentViewer } from '../shared/content/viewer';
import { QuietButton, Waiting } from '../shared/controls';
import { changed, savedDraft, saveDraft, useChanges } from '../shared/host';
import { keepFocus } from '../shared/keys';
import { useLoaded } from '../shared/loading';
import { host, listener } from './host';
import { MapPanel } from './map-panel';
import { Results, useFound, type Source } from './results';
import { SearchForm } from './search-form';
import { SetPanel } from './sets';
import '../shared/base.css';
import './explore.css';

function Detail({ id, onClose }: { id: string; onClose: () => void }): VNode {
  const { value, problem } = useLoaded(() => host.execution(id), [id]);
  const { input, output, prediction } = value?.id === id ? value : {};
  return (
    <section class="detail" aria-label="Opened execution">
      <div class="controls">
        <h2>
          {id} {prediction && <span class="muted">predicted as {prediction.label}</span>}
        </h2>
        <QuietButton icon="eye" onClick={() => void host.review(id)}>
          Review
        </QuietButton>
        <QuietButton icon="close" title="Close" onClick={onClose} />
      </div>
      {problem && <p class="alert">{problem}</p>}
      <div class="sides">
        {Object.entries({ Input: input, Output: output }).map(
          ([label, content]) =>
            content && (
              <div>
                <ContentViewer key={id} label={label} content={content} />
              </div>
            ),
        )}
      </div>
    </section>
  );
}

type About = Awaited<ReturnType<ExploreHost['about']>>;

function Explore({ about }: { about: About }): VNode {
  const [chosen, setChosen] = useState(about.set);
  const [source, setSource] = useState<Source>(() => savedDraft<Source>() ?? { kind: 'search', query: {} });
  const [opened, setOpened] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const changes = useChanges();
  function choose(name: string): void {
    setChosen(name);
    void host.choose(name);
  }
  useEffect(() => saveDraft(source), [source]);
  useLayoutEffect(() => void (listener.choose = choose), []);

  const list = useLoaded(() => host.sets(), [changes]);
  const summary = list.value?.sets.find(({ name }) => name === chosen) ?? list.value?.sets[0];
  const loaded = useLoaded(async () => summary && host.set(summary.name), [summary?.name, changes]);
  const set = loaded.value?.name === summary?.name ? loaded.value : undefined;
  const found = useFound(source, set);

  /** Gives whether it worked. */
  async function attempt(work: () => Promise<unknown>): Promise<boolean> {
    setProblem(undefined);
    try {
      await work();
      return true;
    } catch (error) {
      setProblem(messageOf(error));
      return false;
    } finally {
      changed();
    }
  }
  const change = (made: SetChange): Promise<boolean> => attempt(() => host.changeSet(set!.name, made));
  const create = (name: string, made: SetChange): Promise<boolean> =>
    attempt(async () => {
      choose(await host.createSet(name, made));
      if (made.addTexts?.length) setSource({ kind: 'similar' });
    });
  const problems = [problem, list.problem, ...(list.value?.problems ?? [])].filter(Boolean);

  return (
    <main class="explore">
      <div class="finding">
        <h1>Explore {about.corpus}</h1>
        {problems.map((text) => (
          <p class="alert" role="alert">
            {text}
          </p>
        ))}
        <SetPanel
          sets={list.value?.sets ?? []}
          current={summary}
          showing={source.kind}
          onChoose={choose}
          onCreate={create}
          onChange={change}
          onShow={(kind) => setSource({ kind })}
        />
        <SearchForm
          {...about}
          query={source.kind === 'search' ? source.query : {}}
          onSearch={(query) => setSource({ kind: 'search', query })}
        />
        <Results key={set?.name} found={found} set={set} changes={changes} onChange={change} onOpen={setOpened} />
      </div>
      <div class="seeing">
        <MapPanel
          hasLabels={about.labels.length > 0}
          changes={changes}
          listed={
            found.source.kind === 'search' && Object.keys(found.source.query).length === 0 ? undefined : found.groups
          }
          onSelect={(ids) => setSource({ kind: 'selection', ids })}
          onOpen={setOpened}
        />
        {opened !== undefined && <Detail id={opened} onClose={() => setOpened(undefined)} />}
      </div>
    </main>
  );
}

function Page(): VNode {
  const { value, problem } = useLoaded(() => host.about(), []);
  if (value) return <Explore about={value} />;
  return <Waiting doing="Reading the corpus…" problem={problem} />;
}

keepFocus();
render(<Page />, document.body);
