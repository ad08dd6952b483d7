import path from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../core/base/errors';
import type { CheckOptions } from '../../node/engine/protocol';
import type { IndicatorsHost, IndicatorsPage, IndicatorsPageView } from '../../protocol/indicators';
import type { CheckResult, ViolationView } from '../../protocol/types';
import type { App } from '../app/app';
import { answered } from '../app/dialogs';
import type { OpenCorpus } from '../app/open-corpus';
import { Pages } from '../app/page';
import { MOST_OFFERED, pickCorpus, pickOne, type Target } from '../app/pick';
import { showInReview } from '../review';
import { testRunsOf } from './test-run';
import type { CheckRow } from './test-tree';

const PROFILES: [label: string, options: CheckOptions][] = [
  ['Run', {}],
  ['Run on the Captured Outputs', { captured: true }],
];

/** What a command acts on: a row of the Test Explorer, or anything that names a corpus. */
type CheckTarget = vscode.TestItem | Target;

export function checksFeature(app: App): void {
  const runs = testRunsOf(app);
  const { tree } = runs;
  const pages = new Pages<IndicatorsHost, IndicatorsPageView, IndicatorsPage>(app, {
    name: 'indicators',
    title: () => 'Indicator Graphs',
    serve: (page) => ({ page: async () => page.state }),
  });
  PROFILES.forEach(([label, options], position) => {
    const run = async (request: vscode.TestRunRequest): Promise<void> =>
      void (await app.attempt(() => runs.run(request, options)));
    tree.controller.createRunProfile(label, vscode.TestRunProfileKind.Run, run, position === 0);
  });

  function showIndicators(corpus: OpenCorpus, state: IndicatorsPage): void {
    const page = pages.show(corpus, state);
    page.state = state;
    page.notify('show', state);
  }

  const rowOf = async (target: CheckTarget): Promise<CheckRow> =>
    tree.rowOf(target) ?? { corpus: await pickCorpus(app, target as Target) };

  /** The last result of the target's check, or of one that the user chooses among those that have `what`. */
  async function pickResult(
    { corpus, name }: CheckRow,
    has: (result: CheckResult) => unknown,
    what: string,
  ): Promise<CheckResult> {
    await corpus.overview();
    const results = (await corpus.engine.call('checks')).flatMap(({ last }) =>
      last && has(last) && (name ?? last.name) === last.name ? [last] : [],
    );
    return pickOne(results, ({ name, summary }) => ({ label: name, description: summary }), {
      title: 'Choose a check',
      lack: `the last run of ${name === undefined ? 'the checks' : `"${name}"`} gave no ${what}`,
    });
  }

  async function pickViolation(
    target: CheckTarget,
  ): Promise<{ corpus: OpenCorpus; name: string; violation: ViolationView }> {
    const row = await rowOf(target);
    const { name, violations } = await pickResult(row, ({ violations }) => violations.length, 'violation');
    const wanted = row.ids && new Set(row.ids);
    const { id } = await pickOne(
      violations.filter(({ id }) => wanted?.has(id) ?? true).slice(0, MOST_OFFERED),
      ({ id, message }) => ({ label: id, description: message }),
      { title: 'Choose a violation', lack: 'it is gone from the last run. Run the check again' },
    );
    return { corpus: row.corpus, name, violation: await row.corpus.engine.call('violation', { name, id }) };
  }

  app.command('carial.runChecks', async (target?: Target) => {
    app.requireTrust('A check');
    const corpus = await pickCorpus(app, target);
    await corpus.overview();
    const root = await tree.list(corpus);
    if (!root) throw new InputError(`${corpus.name} has no checks. Add some under "checks" in its carial.json`);
    await vscode.commands.executeCommand('vscode.revealTestInExplorer', [...root.children][0]?.[1] ?? root);
    await runs.run(new vscode.TestRunRequest([root]));
  });

  app.command('carial.openViolation', async (target?: CheckTarget) => {
    const { corpus, name, violation } = await pickViolation(target);
    const { id, message, input, output, comparison, indicators } = violation;
    const own = output ? { name: `${id}.output`, content: output } : input && { name: `${id}.input`, content: input };
    if (indicators?.length)
      return showIndicators(corpus, { title: `${name}: ${id}`, sides: indicators, differences: [message] });
    if (!own) return app.documents.show({ corpus, id, side: 'input' });
    if (!comparison) return app.documents.show(own);
    await app.documents.diff(
      { name: `${id}.other`, content: comparison.output },
      own,
      `${id}: ${comparison.title} ↔ Output`,
    );
  });

  app.command('carial.openViolationInput', async (target?: CheckTarget) => {
    const { corpus, violation } = await pickViolation(target);
    const { id, input, comparison } = violation;
    const own = input ? { name: `${id}.input`, content: input } : ({ corpus, id, side: 'input' } as const);
    if (!comparison?.input) return app.documents.show(own);
    await app.documents.diff({ name: `${id}.second`, content: comparison.input }, own, `${id}: Second input ↔ Input`);
  });

  app.command('carial.reviewViolations', async (target?: CheckTarget) => {
    const row = await rowOf(target);
    const { name } = await pickResult(row, ({ violations }) => violations.length, 'violation');
    await showInReview(app, row.corpus, { kind: 'violations', name, ids: row.ids });
  });

  app.command('carial.showIndicators', async (target?: CheckTarget) => {
    const row = await rowOf(target);
    const { name, indicators, violations } = await pickResult(
      row,
      (result) => result.indicators?.length,
      'indicator graphs',
    );
    const differences = violations.slice(0, 1).map(({ id, message }) => `${id}: ${message}`);
    showIndicators(row.corpus, { title: name, sides: indicators!, differences });
  });

  app.command('carial.compareWeightLogs', async (_clicked?: vscode.Uri, selected?: vscode.Uri[]) => {
    const corpus = app.corpora.current ?? (await pickCorpus(app));
    const uris =
      selected ?? (await answered(vscode.window.showOpenDialog({ title: 'Weight logs', canSelectMany: true })));
    const { sides, differences } = await corpus.engine.run('compareWeightLogs', {
      files: uris.map(({ fsPath }) => fsPath),
    });
    const named = sides.map((side) => ({ ...side, title: vscode.workspace.asRelativePath(side.title) }));
    showIndicators(corpus, {
      title: uris.map(({ fsPath }) => path.basename(fsPath)).join(' and '),
      sides: named,
      differences,
    });
  });
}
