import * as vscode from 'vscode';
import { InputError } from '../../core/base/errors';
import { formatNumber, plural, regionName } from '../../core/base/format';
import type { CrashGroupView, RegionSummary } from '../../protocol/types';
import type { App } from './app';
import { answered, pickTyping } from './dialogs';
import { OpenCorpus } from './open-corpus';

/** A longer list blocks the extension host as it is sent, and nobody scrolls through it. */
export const MOST_OFFERED = 1000;

/** What a command acts on. A row of the tree is one, and so is `{ corpus, id }` from another feature. */
export interface Subject {
  corpus: OpenCorpus;
  region?: RegionSummary;
  /** An execution's id. */
  id?: string;
  /** A set's name. */
  set?: string;
  crashGroup?: CrashGroupView;
}

/** A command's first argument. From the palette there is none, and the functions below ask. */
export type Target = Subject | OpenCorpus | vscode.Uri | undefined;

/** Runs one of our own commands, which shows its own errors. */
export async function runCommand(name: string, target: Target): Promise<void> {
  await vscode.commands.executeCommand(`carial.${name}`, target);
}

export const subjectOf = (target: Target): Partial<Subject> =>
  target instanceof OpenCorpus ? { corpus: target } : target && 'corpus' in target ? target : {};

/** Asks for one of some things, unless there is only one. With none, `lack` is the error. */
export async function pickOne<T>(
  things: readonly T[],
  describe: (thing: T) => vscode.QuickPickItem,
  { title, lack }: { title: string; lack: string },
): Promise<T> {
  if (things.length === 0) throw new InputError(lack);
  if (things.length === 1) return things[0];
  const items = things.map((thing) => ({ ...describe(thing), thing }));
  return (await answered(vscode.window.showQuickPick(items, { title, matchOnDescription: true }))).thing;
}

/** Also makes it the current corpus. */
export async function pickCorpus({ corpora }: App, target?: Target): Promise<OpenCorpus> {
  const given = target instanceof vscode.Uri ? await corpora.at(target.fsPath) : subjectOf(target).corpus;
  const currentFirst = (a: OpenCorpus, b: OpenCorpus): number =>
    Number(b === corpora.current) - Number(a === corpora.current);
  const corpus =
    given ??
    (await pickOne(
      (await corpora.all()).sort(currentFirst),
      ({ name, folder }) => ({ label: name, description: folder }),
      {
        title: 'Choose a corpus',
        lack: 'this workspace has no corpus (a folder with executions.jsonl). Run "CARIAL: Capture Executions" or "CARIAL: Open Sample Corpus"',
      },
    ));
  corpus.allowRetry();
  return (corpora.current = corpus);
}

export async function pickRegion(app: App, target?: Target): Promise<{ corpus: OpenCorpus; region: RegionSummary }> {
  const corpus = await pickCorpus(app, target);
  const region =
    subjectOf(target).region ??
    (await pickOne(
      (await corpus.overview()).regions,
      ({ symptoms, severity, risk }) => ({
        label: regionName(symptoms),
        description: `${severity}, estimated risk ${formatNumber(risk.estimate)}`,
      }),
      { title: 'Choose a region', lack: `${corpus.name} has no region yet. A review's first failure makes one` },
    ));
  return { corpus, region };
}

export async function pickCrashGroup(
  app: App,
  target?: Target,
): Promise<{ corpus: OpenCorpus; crashGroup: CrashGroupView }> {
  const corpus = await pickCorpus(app, target);
  const crashGroup =
    subjectOf(target).crashGroup ??
    (await pickOne(
      (await corpus.overview()).crashGroups,
      ({ cause, ids }) => ({ label: cause, description: plural(ids.length, 'crash', 'crashes') }),
      { title: 'Choose a crash group', lack: `${corpus.name} has no crash` },
    ));
  return { corpus, crashGroup };
}

/** Offers the latest reviewed executions, and takes any other by its id. */
export async function pickExecution(app: App, target?: Target): Promise<{ corpus: OpenCorpus; id: string }> {
  const corpus = await pickCorpus(app, target);
  const { id } = subjectOf(target);
  if (id !== undefined) return { corpus, id };
  await corpus.overview();
  const reviewed = (await corpus.engine.call('verdicts')).slice(0, MOST_OFFERED).map(({ id, verdict, symptoms }) => ({
    label: id,
    description: verdict === 'fail' ? `fail: ${regionName(symptoms)}` : verdict,
  }));
  const other = { label: 'Another execution…', description: 'by its id', alwaysShow: true };
  const title = 'Choose an execution';
  const [chosen, value] = reviewed.length > 0 ? await pickTyping([...reviewed, other], title) : [other];
  if (chosen !== other) return { corpus, id: chosen.label };
  return { corpus, id: await answered(vscode.window.showInputBox({ title, value, prompt: "The execution's id" })) };
}
