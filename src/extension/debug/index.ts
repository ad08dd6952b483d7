import path from 'node:path';
import * as vscode from 'vscode';
import { regionName } from '../../core/base/format';
import { describeExport } from '../../protocol/report';
import type { App } from '../app/app';
import { answered, tell, withProgress } from '../app/dialogs';
import { pickCorpus, pickExecution, pickRegion, subjectOf, type Target } from '../app/pick';
import { showInReview } from '../review';
import { showCoverage } from './coverage';
import { debugExecutions } from './debugger';
import { markSuspects } from './suspect-marks';
import { showSuspects } from './suspects';

async function debugRegions(app: App, target: Target): Promise<void> {
  const corpus = await pickCorpus(app, target);
  const symptoms = subjectOf(target).region?.symptoms;
  await showInReview(app, corpus, { kind: 'debug', symptoms });
}

async function compareWithPass(app: App, target: Target): Promise<void> {
  const { corpus, id } = await pickExecution(app, target);
  const passing = await corpus.engine.call('nearestPass', { id });
  await app.documents.diff(
    { corpus, id: passing, side: 'output' },
    { corpus, id, side: 'output' },
    `${passing} (pass) ↔ ${id}`,
  );
}

async function shrink(app: App, target: Target): Promise<void> {
  app.requireTrust('Shrinking');
  const { corpus, id } = await pickExecution(app, target);
  const { input, summary } = await withProgress('Shrinking', (task) => corpus.engine.call('shrink', { id }, task));
  await app.documents.show({ name: `${id} (shrunk)`, content: input });
  tell(summary);
}

async function exportFixtures(app: App, target: Target): Promise<void> {
  const { corpus, region } = await pickRegion(app, target);
  const signed = (await corpus.engine.call('signatures')).map(({ symptom }) => symptom);
  const canShrink = vscode.workspace.isTrusted && region.symptoms.every((symptom) => signed.includes(symptom));
  const choices = [{ label: 'As they are' }, { label: 'Shrunk', description: 'runs the program many times' }];
  const shrink =
    canShrink && (await answered(vscode.window.showQuickPick(choices, { title: 'Export the inputs' }))) === choices[1];
  const name = regionName(region.symptoms)
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 60);
  const defaultUri = vscode.Uri.file(path.join(corpus.folder, `fixtures-${name}`));
  const { fsPath: folder } = await answered(
    vscode.window.showSaveDialog({ defaultUri, title: 'A new folder for the fixtures' }),
  );
  const params = { symptoms: region.symptoms, folder, shrink };
  const exported = await withProgress('Exporting fixtures', (task) =>
    corpus.engine.call('exportFixtures', params, task),
  );
  tell(describeExport(exported, 'fixture', path.basename(folder)));
}

export function debugging(app: App): void {
  showSuspects(app);
  markSuspects(app);
  showCoverage(app);
  debugExecutions(app);
  app.command('carial.debugRegions', (target: Target) => debugRegions(app, target));
  app.command('carial.compareWithPass', (target: Target) => compareWithPass(app, target));
  app.command('carial.shrinkInput', (target: Target) => shrink(app, target));
  app.command('carial.exportFixtures', (target: Target) => exportFixtures(app, target));
}
