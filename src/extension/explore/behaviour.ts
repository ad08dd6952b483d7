import * as vscode from 'vscode';
import { joinCommand, splitCommand } from '../../core/base/command-line';
import { InputError } from '../../core/base/errors';
import type { BehaviourHost, OtherVersion } from '../../protocol/behaviour';
import { detailsOf } from '../../protocol/checks';
import type { CheckResult } from '../../protocol/types';
import type { App } from '../app/app';
import { answered, isCancellation, withProgress } from '../app/dialogs';
import type { OpenCorpus } from '../app/open-corpus';
import { Pages, type Page } from '../app/page';
import { pickCorpus, runCommand, type Target } from '../app/pick';
import { testRunsOf } from '../checks/test-run';
import { pickSet, watchSets } from './sets';

type BehaviourPanel = Page<object, { adding?: string }>;

async function askOtherVersion(app: App, corpus: OpenCorpus): Promise<{ version: OtherVersion; title: string }> {
  const title = 'Compare with another model or version';
  const corpora = (await app.corpora.all()).filter((other) => other !== corpus);
  const items = [
    { label: 'A command…', description: 'runs on the same inputs', folder: undefined },
    ...corpora.map(({ name, folder }) => ({ label: name, description: 'a corpus with the same ids', folder })),
  ];
  const { label, folder } =
    corpora.length > 0 ? await answered(vscode.window.showQuickPick(items, { title })) : items[0];
  if (folder !== undefined) return { version: { corpus: folder }, title: label };
  const prompt = "The other version's command. It reads {input} and prints its output";
  const command = splitCommand(await answered(vscode.window.showInputBox({ title, prompt, ignoreFocusOut: true })));
  if (command.length === 0) throw new InputError('the command is empty');
  return { version: { command }, title: joinCommand(command) };
}

function serve(app: App, page: BehaviourPanel): BehaviourHost {
  const { corpus } = page;
  const { engine } = corpus;
  let other: { version: OtherVersion; title: string; results: CheckResult[] } | undefined;
  const forgetOther = (names: string[]): void =>
    void (other &&= { ...other, results: other.results.filter(({ name }) => !names.includes(name)) });
  const testRuns = testRunsOf(app);
  watchSets(corpus);

  async function run(names: string[]): Promise<void> {
    app.requireTrust('A check');
    forgetOther(names);
    await withProgress('Testing', async (task) => {
      await engine.call('runChecks', { names }, task);
      if (!other) return;
      const { version, results } = other;
      results.push(...(await engine.call('testOtherVersion', { other: version, names }, task)));
    })
      .catch((error) => {
        if (!isCancellation(error)) throw error;
      })
      .finally(() => testRuns.update(corpus));
  }

  return {
    async page() {
      await Promise.all([corpus.overview(), testRuns.follow(corpus)]);
      const [{ tests, sets }, { labels }] = [await engine.call('behaviourTests'), await engine.call('searchable')];
      const { adding } = page.state;
      page.state = {};
      const isCurrent = (result: CheckResult): boolean => {
        const { last, outdated } = tests.find(({ test }) => test.name === result.name) ?? {};
        const stamps = [last, result].map((one) => detailsOf(one)?.setsStamp);
        return last !== undefined && !outdated && (stamps.includes(undefined) || stamps[0] === stamps[1]);
      };
      const shown = other && { title: other.title, results: other.results.filter(isCurrent) };
      return { corpus: corpus.name, tests, sets, labels, adding, other: shown };
    },
    examples: (ids) => engine.call('examples', { ids }),
    async save(test, replacing) {
      await engine.call('saveBehaviourTest', { test, replacing });
      forgetOther([replacing]);
    },
    async remove(name) {
      if (await vscode.window.showWarningMessage(`Delete the test "${name}"?`, { modal: true }, 'Delete')) {
        await engine.call('removeBehaviourTest', { name });
      }
    },
    run,
    compare: () =>
      app.attempt(async () => {
        app.requireTrust('A check');
        other = { ...(await askOtherVersion(app, corpus)), results: [] };
        await run((await engine.call('behaviourTests')).tests.map(({ test }) => test.name));
      }),
    stopComparing: async () => (other = undefined),
    async open(name, id) {
      const { tests } = await engine.call('behaviourTests');
      const isViolation = tests.find(({ test }) => test.name === name)?.last?.violations.some((one) => one.id === id);
      const { input, comparison } = isViolation ? await engine.call('violation', { name, id }) : {};
      if (!input || !comparison?.input) return runCommand('reviewExecution', { corpus, id });
      const transformed = { name: `${id}.transformed`, content: comparison.input };
      await app.documents.diff(
        { name: `${id}.input`, content: input },
        transformed,
        `${id}: Input ↔ Transformed input`,
      );
    },
    explore: () => runCommand('explore', corpus),
  };
}

export function behaviourFeature(app: App): void {
  const pages = new Pages<BehaviourHost, object, BehaviourPanel['state']>(app, {
    name: 'behaviour',
    title: ({ name }) => `Behaviour Tests: ${name}`,
    serve: (page) => serve(app, page),
  });

  app.command('carial.showBehaviourTests', async (target?: Target | vscode.TestItem) => {
    // A check's row in the Test Explorer lies under its corpus's, whose id is the folder.
    const given = target && 'parent' in target && target.parent ? vscode.Uri.file(target.parent.id) : target;
    pages.show(await pickCorpus(app, given as Target), {});
  });

  app.command('carial.addBehaviourTest', async (target?: Target) => {
    const { corpus, name } = await pickSet(app, target);
    const page = pages.show(corpus, {});
    page.state = { adding: name };
    page.changed();
  });
}
