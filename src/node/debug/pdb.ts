import { existsSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../../core/errors';
import type { Launch } from '../../core/views/suspects';
import { names } from '../capture/presets/preset';
import { PYTHON, type PythonCommand } from '../capture/presets/python-command';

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
