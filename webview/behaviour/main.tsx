import { render, type VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { messageOf } from '../../src/core/base/errors';
import type { BehaviourTest } from '../../src/protocol/types';
import { emptyForm, formOf, type BehaviourPage, type TestForm } from '../../src/protocol/behaviour';
import { QuietButton, Waiting } from '../shared/controls';
import { changed, savedDraft, saveDraft, useChanges } from '../shared/host';
import { keepFocus } from '../shared/keys';
import { useLoaded } from '../shared/loading';
import { TestEditor } from './form';
import { host } from './host';
import { TestCard } from './test-card';
import '../shared/base.css';
import './behaviour.css';

function Tests({ page }: { page: BehaviourPage }): VNode {
  const { tests, sets, labels, other } = page;
  const [form, setForm] = useState(savedDraft<TestForm>);
  const [problem, setProblem] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  useEffect(() => saveDraft(form), [form]);
  useLayoutEffect(() => void (page.adding && setForm(emptyForm(page.adding, labels[0]))), [page]);

  function attempt(work: () => Promise<unknown>): void {
    if (isBusy) return;
    setProblem(undefined);
    setBusy(true);
    void work()
      .catch((error) => setProblem(messageOf(error)))
      .then(() => {
        setBusy(false);
        changed();
      });
  }
  const save = (test: BehaviourTest): void =>
    attempt(() => host.save(test, form?.original?.name ?? '').then(() => setForm(undefined)));
  const run = (...names: string[]): void => attempt(() => host.run(names));
  const hasNone = tests.length === 0;

  return (
    <main class="behaviour" aria-busy={isBusy}>
      <header class="controls">
        <h1>Behaviour tests of {page.corpus}</h1>
        <QuietButton icon="add" disabled={sets.length === 0} onClick={() => setForm(emptyForm(sets[0], labels[0]))}>
          Add a test
        </QuietButton>
        <QuietButton icon="run-all" disabled={hasNone} onClick={() => run(...tests.map(({ test }) => test.name))}>
          Run all
        </QuietButton>
        <QuietButton
          icon="split-horizontal"
          disabled={hasNone}
          onClick={() => attempt(() => (other ? host.stopComparing() : host.compare()))}
        >
          {other ? 'Stop comparing' : 'Compare versions'}
        </QuietButton>
        <QuietButton icon="search" onClick={() => void host.explore()}>
          Explore
        </QuietButton>
      </header>
      {problem && (
        <p class="alert" role="alert">
          {problem}
        </p>
      )}
      {form && <TestEditor {...{ form, sets, labels }} onChange={setForm} onSave={save} />}
      <p class="muted">
        {sets.length === 0 && 'A behaviour test is about a set. Explore the corpus to make one. '}
        {hasNone
          ? 'There are no tests yet.'
          : 'To list examples, drag across a histogram, or use the arrow keys in it with Shift.'}
      </p>
      {tests.map((view) => {
        const { name } = view.test;
        return (
          <TestCard
            key={name}
            view={view}
            other={other && { title: other.title, result: other.results.find((result) => result.name === name) }}
            onRun={() => run(name)}
            onEdit={() => setForm(formOf(view.test))}
            onDelete={() => attempt(() => host.remove(name))}
          />
        );
      })}
    </main>
  );
}

function Page(): VNode {
  const changes = useChanges();
  const { value, problem } = useLoaded(() => host.page(), [changes]);
  if (value) return <Tests page={value} />;
  return <Waiting doing="Reading the tests…" problem={problem} />;
}

keepFocus();
render(<Page />, document.body);
