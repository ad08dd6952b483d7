import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../core/base/errors';
import type { Launch } from '../../protocol/types';
import type { App } from '../app/app';
import { pickExecution, pickOne, type Target } from '../app/pick';
import { findSource, lineRange } from './suspects';

const INPUT_VARIABLE = '${command:carial.debugInput}';

type Start = { folder?: vscode.WorkspaceFolder; configuration: vscode.DebugConfiguration };

function nodeConfiguration(
  app: App,
  id: string,
  { command, cwd, inputFile, readsStandardInput }: Launch,
): vscode.DebugConfiguration {
  const feeder = app.context.asAbsolutePath('dist/feed-input.worker.cjs');
  const [runtimeExecutable, ...args] = readsStandardInput ? ['node', feeder, inputFile, ...command!] : command!;
  // A configuration's strings are searched for ${variables}, which can run commands.
  const name = `CARIAL: ${id.replaceAll('$', '')}`;
  return {
    type: 'node',
    request: 'launch',
    name,
    runtimeExecutable,
    args,
    cwd,
    outputCapture: 'std',
    skipFiles: ['<node_internals>/**'],
  };
}

/** A launch configuration that asks for the input comes first, so that it can also replace the built-in one. */
async function startFor(app: App, id: string, launch: Launch): Promise<Start> {
  const starts = (vscode.workspace.workspaceFolders ?? []).flatMap((folder) =>
    vscode.workspace
      .getConfiguration('launch', folder)
      .get<vscode.DebugConfiguration[]>('configurations', [])
      .filter((configuration) => JSON.stringify(configuration).includes(INPUT_VARIABLE))
      .map((configuration) => ({ folder, configuration })),
  );
  if (starts.length === 0 && launch.runsOnNode) return { configuration: nodeConfiguration(app, id, launch) };
  return pickOne(starts, ({ folder, configuration }) => ({ label: configuration.name, description: folder.name }), {
    title: 'Choose a launch configuration',
    lack: `add a configuration to launch.json that passes "${INPUT_VARIABLE}" to your program, where it takes the input's path`,
  });
}

export function debugExecutions(app: App): void {
  let latest: { scratch: string; inputFile?: string; breakpoint?: vscode.Breakpoint } | undefined;
  // Kept until the next one, so that the session can be restarted.
  function clearUp(): void {
    if (latest?.breakpoint) vscode.debug.removeBreakpoints([latest.breakpoint]);
    if (latest) rmSync(latest.scratch, { recursive: true, force: true, maxRetries: 3 });
  }
  app.own({ dispose: clearUp });

  async function prepare(target: Target): Promise<{ id: string; launch: Launch }> {
    app.requireTrust('Debugging');
    const { corpus, id } = await pickExecution(app, target);
    clearUp();
    const own: NonNullable<typeof latest> = (latest = { scratch: mkdtempSync(path.join(tmpdir(), 'carial-debug-')) });
    const launch = await corpus.engine.call('prepareLaunch', { id, scratch: own.scratch });
    own.inputFile = launch.inputFile;
    const uri = launch.breakpoint && (await findSource(launch.cwd, launch.breakpoint.file));
    if (uri) {
      own.breakpoint = new vscode.SourceBreakpoint(new vscode.Location(uri, lineRange(launch.breakpoint!.line).start));
      vscode.debug.addBreakpoints([own.breakpoint]);
    }
    return { id, launch };
  }

  app.command('carial.debugInput', async () => latest?.inputFile ?? (await prepare(undefined)).launch.inputFile);
  app.command('carial.debugExecution', async (target: Target) => {
    const { id, launch } = await prepare(target);
    const { folder, configuration } = await startFor(app, id, launch);
    if (!(await vscode.debug.startDebugging(folder, configuration)))
      throw new InputError(`"${configuration.name}" did not start`);
  });
}
