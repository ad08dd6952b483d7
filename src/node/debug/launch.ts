import { existsSync } from 'node:fs';
import path from 'node:path';
import { maxBy } from '../../core/base/collections';
import { InputError } from '../../core/base/errors';
import { regionKey } from '../../core/base/format';
import { coverageOf, suspectsOf, type Launch, type Suspect } from '../../core/debug/suspects';
import type { Region } from '../../core/review/risk/regions';
import { names } from '../capture/presets/preset';
import { asPython, PYTHON, type PythonCommand } from '../capture/presets/python';
import { hasProgram } from '../checks/commands';
import { coverageFileIn, fillIn, mentions, writeInto } from '../run/command';
import { programFolder, programOf } from '../run/program';
import type { Store } from '../store/store';
import { findExecution, sideOf } from '../store/views';
import { plainFileName } from './fixtures';

const isNode = (program: string): boolean => /^node(js)?(\.exe)?$/i.test(path.basename(program));

function breakpointFor(store: Store, regions: readonly Region[], index: number): Suspect | undefined {
  const verdict = store.reviewed.state.findingOn(index);
  const chanceIn = ({ likely }: Region): number => likely.find((member) => member.index === index)?.chance ?? 0;
  const region = verdict
    ? regions.find(({ symptoms }) => regionKey(symptoms) === regionKey(verdict.symptoms))
    : maxBy(regions.filter(chanceIn), chanceIn);
  const coverage = coverageOf(store.corpus, index);
  const isReached = ({ file, line }: Suspect): boolean =>
    coverage.some(
      (one) => one.file === file && [...one.lines, ...one.functions].some((spot) => spot.covered && spot.line === line),
    );
  return region && suspectsOf(store.reviewed, region).find(isReached);
}

/** Writes the execution's input into `scratch`, and says how to run the program on it. Nothing is run. */
export function prepareLaunch(store: Store, regions: readonly Region[], id: string, scratch: string): Launch {
  const { folder, corpus } = store;
  const { capture } = store.settings;
  const { index } = findExecution(corpus, id);
  const inputFile = writeInto(path.join(scratch, 'input'), plainFileName(id), sideOf(corpus, id, 'input').read());
  const command = hasProgram(store.settings) ? programOf(folder, capture).command : undefined;
  const output = path.join(scratch, `output.${capture?.outputExtension ?? 'txt'}`);
  return {
    command: command && fillIn(command, { input: inputFile, output, coverage: coverageFileIn(scratch) }),
    cwd: programFolder(folder, capture),
    inputFile,
    readsStandardInput: command !== undefined && !mentions(command, 'input'),
    runsOnNode: command !== undefined && (capture?.preset === 'node' || isNode(command[0])),
    breakpoint: index === undefined ? undefined : breakpointFor(store, regions, index),
  };
}

const PYTHON_DEBUGGER = /^(i?pdb|pudb)[\d.]*$/;

/** pdb, with the file that is its first argument as the program's standard input, and the former one for itself. */
const PDB_WITH_INPUT = [
  'import functools, os, pdb, sys',
  'keys = os.fdopen(os.dup(0))',
  "os.dup2(os.open(sys.argv.pop(1), os.O_RDONLY | getattr(os, 'O_BINARY', 0)), 0)",
  'pdb.Pdb.__init__ = functools.partialmethod(pdb.Pdb.__init__, stdin=keys, stdout=sys.stdout)',
  'pdb.main()',
].join('; ');

/**
 * The command that runs the program in pdb up to the top suspect, or else in the Python debugger that `prefix` names.
 * Undefined if `prefix` names one that takes the interpreter too, as gdb does.
 */
export function underPythonDebugger(
  { interpreter, program }: PythonCommand,
  prefix: readonly string[],
  { cwd, inputFile, readsStandardInput, breakpoint }: Launch,
): string[] | undefined {
  const [named, ...options] = prefix;
  if (prefix.length > 0 && !names(named, PYTHON) && !names(named, PYTHON_DEBUGGER)) return undefined;
  if (program[0]?.startsWith('-c')) throw new InputError('"python -c" cannot be debugged. Put the code in a file');
  // Only the captured interpreter is sure to have the program's packages.
  if (/^python3?$/.test(named ?? '')) return [...interpreter, ...options, ...program];
  if (prefix.length > 0) return [...prefix, ...program];
  const pdb = readsStandardInput ? ['-c', PDB_WITH_INPUT, inputFile] : ['-m', 'pdb'];
  const file = breakpoint && path.resolve(cwd, breakpoint.file);
  const stop = file && existsSync(file) ? ['-c', `break ${file}:${breakpoint.line}`, '-c', 'continue'] : [];
  return [...interpreter, ...pdb, ...stop, ...program];
}

/**
 * How a terminal debugs the program: under `prefix`, such as gdb and its options, or else under pdb. Node's own
 * debugger attaches to the bare command. Undefined if the program is of another kind, and no debugger is named.
 */
export function terminalDebugger(params: {
  launch: Launch;
  prefix: string[];
}): { command: string[]; attaches?: boolean } | undefined {
  const { launch, prefix } = params;
  const { command, cwd, inputFile, breakpoint } = launch;
  if (!command)
    throw new InputError('the corpus does not say how to run the program. Add "capture.command" to carial.json');
  if (prefix.length === 0 && isNode(command[0])) return { command, attaches: true };
  const python = asPython(command, cwd);
  if (prefix.length === 0 && !python) return undefined;
  if (!breakpoint && prefix.some((word) => /\{(file|line)\}/.test(word)))
    throw new InputError('this execution has no suspect to stop at');
  const filled = fillIn(prefix, { file: breakpoint?.file ?? '', line: `${breakpoint?.line}`, input: inputFile });
  return { command: (python && underPythonDebugger(python, filled, launch)) ?? [...filled, ...command] };
}
