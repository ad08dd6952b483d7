#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { InputError } from '../core/errors';
import { errorCode } from '../node/files';
import { reviewCommand } from './commands/review';
import { reportCommand } from './commands/report';
import { judgeCommand } from './commands/judge';
import { symptomCommand } from './commands/symptom';
import { acceptCommand } from './commands/accept';
import { undoCommand } from './commands/undo';
import { EXIT, say } from './output';
import { changesCommand } from './commands/changes';
import { captureCommand } from './commands/capture';
import { signatureCommand } from './commands/signature';
import { inspectCommand } from './commands/inspect';
import { importCommand } from './commands/import';
import { treeCommand } from './commands/tree';
import { debugCommand } from './commands/debug';
import { showCommand } from './commands/show';
import { shrinkCommand } from './commands/shrink';
import { fixturesCommand } from './commands/fixtures';
import { predictionsCommand } from './commands/predictions';
import { labelsCommand } from './commands/labels';
import { simulateCommand } from './commands/simulate';
import { checkCommand } from './commands/check';
import { indicatorsCommand } from './commands/indicators';
import { searchCommand } from './commands/search';
import { setCommand } from './commands/set';
import { mapCommand } from './commands/map';
import { behaviourCommand } from './commands/behaviour';

/** Each adds its command to the program. */
const COMMANDS: readonly ((program: Command) => void)[] = [
  reviewCommand,
  reportCommand,
  judgeCommand,
  symptomCommand,
  acceptCommand,
  undoCommand,
  changesCommand,
  captureCommand,
  signatureCommand,
  inspectCommand,
  importCommand,
  treeCommand,
  debugCommand,
  showCommand,
  shrinkCommand,
  fixturesCommand,
  predictionsCommand,
  labelsCommand,
  simulateCommand,
  checkCommand,
  indicatorsCommand,
  searchCommand,
  setCommand,
  mapCommand,
  behaviourCommand,
];

async function main(): Promise<void> {
  const program = new Command('carial')
    .description(description)
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help for usage.');
  for (const add of COMMANDS) add(program);
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof InputError) say(`carial: ${error.message}`);
    else if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT.badInput;
  }
}

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error) => {
  if (errorCode(error) !== 'EPIPE') throw error;
  process.exit();
});
void main();
