import { locate, names, programAt, scriptInterpreter } from './preset';

export const PYTHON = /^(python[\d.]*t?|pypy[\d.]*|py)$/;

export interface PythonCommand {
  /** With its options, and with a launcher before it if there is one. */
  interpreter: string[];
  /** A script, or `-m` or `-c` and its value, with its arguments. */
  program: string[];
}

/** Parts the command at the end of the options of the interpreter at `at`. Python lets options be joined, as in `-um`. */
export function splitAfterOptions(command: readonly string[], at: number): PythonCommand {
  let end = at + 1;
  for (; /^-./.test(command[end] ?? ''); end++) {
    const word = command[end];
    if (word === '--') return { interpreter: command.slice(0, end), program: command.slice(end + 1) };
    const [, flags, valued, value] = /^-([bBdEiIOPqRsSuvx]*)([cmWX])(.*)/s.exec(word) ?? [];
    if (valued === 'c' || valued === 'm') {
      return {
        interpreter: [...command.slice(0, end), ...(flags ? [`-${flags}`] : [])],
        program: [`-${valued}`, ...(value ? [value] : []), ...command.slice(end + 1)],
      };
    }
    if (value === '' || word === '--check-hash-based-pycs') end++;
  }
  return { interpreter: command.slice(0, end), program: command.slice(end) };
}

/** Undefined unless the command starts Python, by its name or through a script's `#!` line. */
export function asPython(command: readonly string[], cwd: string): PythonCommand | undefined {
  const at = programAt(command);
  if (names(command[at], PYTHON)) return splitAfterOptions(command, at);
  const interpreter = scriptInterpreter(command.slice(at), cwd, PYTHON);
  return (
    interpreter && {
      interpreter: [...command.slice(0, at), ...interpreter],
      program: [locate(command[at], cwd)!, ...command.slice(at + 1)],
    }
  );
}
