import './common/worker-process';
import { Command, CommanderError } from 'commander';
import { inspect } from 'node:util';
import { description, version } from '../../package.json';
import { InputError } from '../core/base/errors';
import { EXIT, say } from './common/output';

type AddCommand = (program: Command) => void | Promise<void>;

/** The commands, by task. Only the one that is asked for is loaded, to start quickly. */
const TASKS: Record<string, Record<string, () => Promise<AddCommand>>> = {
  'From inputs to a report:': {
    capture: async () => (await import('./commands/capture')).captureCommand,
    import: async () => (await import('./commands/import')).importCommand,
    review: async () => (await import('./commands/review')).reviewCommand,
    debug: async () => (await import('./commands/debug')).debugCommand,
    report: async () => (await import('./commands/report')).reportCommand,
  },
  'Change verdicts:': {
    judge: async () => (await import('./commands/judge')).judgeCommand,
    undo: async () => (await import('./commands/judge')).undoCommand,
    symptom: async () => (await import('./commands/symptom')).symptomCommand,
    accept: async () => (await import('./commands/judge')).acceptCommand,
    changes: async () => (await import('./commands/changes')).changesCommand,
  },
  'Look into a failure:': {
    show: async () => (await import('./commands/show')).showCommand,
    shrink: async () => (await import('./commands/fixtures')).shrinkCommand,
    fixtures: async () => (await import('./commands/fixtures')).fixturesCommand,
  },
  'Check by machine:': {
    check: async () => (await import('./commands/check')).checkCommand,
    signature: async () => (await import('./commands/signature')).signatureCommand,
    behaviour: async () => (await import('./commands/behaviour')).behaviourCommand,
    indicators: async () => (await import('./commands/check')).indicatorsCommand,
  },
  'Explore a corpus:': {
    search: async () => (await import('./commands/explore')).searchCommand,
    set: async () => (await import('./commands/set')).setCommand,
    map: async () => (await import('./commands/explore')).mapCommand,
  },
  'Test a classifier:': {
    predictions: async () => (await import('./commands/predictions')).predictionsCommand,
    labels: async () => (await import('./commands/labels')).labelsCommand,
  },
  'Study coverage and strategies:': {
    inspect: async () => (await import('./commands/inspect')).inspectCommand,
    tree: async () => (await import('./commands/tree')).treeCommand,
    simulate: async () => (await import('./commands/simulate')).simulateCommand,
  },
};

async function main(): Promise<void> {
  const program = new Command('carial')
    .description(description)
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help for usage.');
  const asked = process.argv[2];
  const isCommand = Object.values(TASKS).some((commands) => Object.hasOwn(commands, asked));
  for (const [heading, commands] of Object.entries(TASKS)) {
    for (const [name, load] of Object.entries(commands))
      if (!isCommand || name === asked) await load().then((add) => add(program.commandsGroup(heading)));
  }
  program.commandsGroup('Help:').helpCommand('help [command]', "show a command's options, with examples");
  // Set last, since a command would inherit it.
  program.configureHelp({ subcommandTerm: (command) => command.name() });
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
