import './common/worker-process';
import { Command, CommanderError } from 'commander';
import { inspect } from 'node:util';
import { description, version } from '../../package.json';
import { InputError } from '../core/base/errors';
import { EXIT, say } from './common/output';

/** Each adds its command to the program. Only the one that is asked for is loaded, to start quickly. */
const COMMANDS: Record<string, () => Promise<(program: Command) => void | Promise<void>>> = {
  capture: async () => (await import('./commands/capture')).captureCommand,
  import: async () => (await import('./commands/import')).importCommand,
  inspect: async () => (await import('./commands/inspect')).inspectCommand,
  review: async () => (await import('./commands/review')).reviewCommand,
  judge: async () => (await import('./commands/judge')).judgeCommand,
  symptom: async () => (await import('./commands/symptom')).symptomCommand,
  undo: async () => (await import('./commands/judge')).undoCommand,
  signature: async () => (await import('./commands/signature')).signatureCommand,
  debug: async () => (await import('./commands/debug')).debugCommand,
  show: async () => (await import('./commands/show')).showCommand,
  shrink: async () => (await import('./commands/fixtures')).shrinkCommand,
  fixtures: async () => (await import('./commands/fixtures')).fixturesCommand,
  changes: async () => (await import('./commands/changes')).changesCommand,
  report: async () => (await import('./commands/report')).reportCommand,
  accept: async () => (await import('./commands/judge')).acceptCommand,
  check: async () => (await import('./commands/check')).checkCommand,
  indicators: async () => (await import('./commands/check')).indicatorsCommand,
  search: async () => (await import('./commands/explore')).searchCommand,
  set: async () => (await import('./commands/set')).setCommand,
  map: async () => (await import('./commands/explore')).mapCommand,
  behaviour: async () => (await import('./commands/behaviour')).behaviourCommand,
  predictions: async () => (await import('./commands/predictions')).predictionsCommand,
  labels: async () => (await import('./commands/labels')).labelsCommand,
  tree: async () => (await import('./commands/tree')).treeCommand,
  simulate: async () => (await import('./commands/simulate')).simulateCommand,
};

async function main(): Promise<void> {
  const program = new Command('carial')
    .description(description)
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help for usage.');
  const asked = process.argv[2];
  for (const load of Object.hasOwn(COMMANDS, asked) ? [COMMANDS[asked]] : Object.values(COMMANDS))
    await (
      await load()
    )(program);
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof InputError) say(`carial: ${error.message}`);
    // Thrown on, it would exit as a failed gate does.
    else if (!(error instanceof CommanderError)) say(`carial: unexpected error: ${inspect(error)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT.badInput;
  }
}

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});
void main();
