import * as vscode from 'vscode';
import { InputError } from '../../core/base/errors';
import type { FileCoverageView } from '../../protocol/types';
import type { App } from '../app/app';
import { pickExecution, type Target } from '../app/pick';
import { findSource, lineRange } from './suspects';

const detailsOf = ({ lines, functions }: FileCoverageView): vscode.FileCoverageDetail[] => [
  // Coverage is drawn from statements, so where a profile has only functions, each stands for its first line.
  ...(lines.length > 0 ? lines : functions).map(
    ({ line, covered }) => new vscode.StatementCoverage(covered, lineRange(line).start),
  ),
  ...functions.map(({ name, line, covered }) => new vscode.DeclarationCoverage(name, covered, lineRange(line).start)),
];

export function showCoverage(app: App): void {
  const details = new WeakMap<vscode.FileCoverage, vscode.FileCoverageDetail[]>();
  let testing: { controller: vscode.TestController; profile: vscode.TestRunProfile } | undefined;

  function startTesting(): NonNullable<typeof testing> {
    const controller = app.own(vscode.tests.createTestController('carial.coverage', 'CARIAL coverage'));
    const profile = controller.createRunProfile('Execution', vscode.TestRunProfileKind.Coverage, () => {}, false);
    profile.loadDetailedCoverage = async (_run, file) => details.get(file) ?? [];
    return { controller, profile };
  }

  app.command('carial.showCoverage', async (target: Target) => {
    const { corpus, id } = await pickExecution(app, target);
    const { root, files } = await corpus.engine.call('coverage', { id });
    const found = [];
    for (const file of files) {
      const uri = await findSource(root, file.file);
      if (uri) found.push({ uri, file });
    }
    if (found.length === 0)
      throw new InputError(`none of the covered files, such as "${files[0].file}", is in this workspace`);
    const { controller, profile } = (testing ??= startTesting());
    const run = controller.createTestRun(new vscode.TestRunRequest([], [], profile), `Coverage of ${id}`, false);
    for (const { uri, file } of found) {
      const spots = detailsOf(file);
      const coverage = vscode.FileCoverage.fromDetails(uri, spots);
      details.set(coverage, spots);
      run.addCoverage(coverage);
    }
    run.end();
    await vscode.commands.executeCommand('testing.openCoverage');
  });
}
