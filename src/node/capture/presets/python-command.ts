import { locate, names, scriptInterpreter } from './preset';

export const PYTHON = /^(python[\d.]*|pypy[\d.]*|py)$/;

export interface PythonCommand {
  /** With its options. */
  interpreter: string[];
  /** A script or `-m` and a module, with its arguments. */
  program: string[];
}

/** Undefined unless the command starts Python, by its name or through a script's `#!` line. */
export function asPython(command: readonly string[], cwd: string): PythonCommand | undefined {
  const at = command.findIndex((word) => names(word, PYTHON));
  if (at < 0) {
    const interpreter = scriptInterpreter(command, cwd, PYTHON);
    return interpreter && { interpreter, program: [locate(command[0], cwd)!, ...command.slice(1)] };
  }
  let end = at + 1;
  while (/^-[^mc]/.test(command[end] ?? '')) end += ['-W', '-X'].includes(command[end]) ? 2 : 1;
  return { interpreter: command.slice(0, end), program: command.slice(end) };
}
