import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../core/base/errors';
import {
  advise,
  executableOf,
  loaderFor,
  locate,
  names,
  programAt,
  runTool,
  scriptInterpreter,
  startsInterpreter,
  withoutSystemFiles,
  type Preset,
  type PresetContext,
} from './preset';

export const PYTHON = /^(python[\d.]*t?|pypy[\d.]*|py)$/;

export interface PythonCommand {
  /** With its options, and with a launcher before it if there is one. */
  interpreter: string[];
  /** A script, or `-m` or `-c` and its value, with its arguments. */
  program: string[];
}

/** Parts the command at the end of the options of the interpreter at `at`. Python lets options be joined, as in `-um`. */
function splitAfterOptions(command: readonly string[], at: number): PythonCommand {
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

/**
 * In place of `-m coverage`, under which a file of the program's such as token.py would stand in for the standard module
 * of that name. Before a run, such modules are forgotten again, so that the program imports its own.
 * coverage.py reports a program that is missing or does not compile on standard output, so Python is left to say it.
 */
const START_COVERAGE = `
import os, sys
path, loaded = sys.path[:], set(sys.modules)
given = {os.path.abspath(entry) for entry in os.environ.get('PYTHONPATH', '').split(os.pathsep)}
own = [entry for entry in path if os.path.abspath(entry) in given or entry == '']
sys.path[:] = [entry for entry in path if entry not in own] + [entry for entry in own if entry]
from coverage.cmdline import CoverageScript, main
safe_path, measure = sys.path[:], CoverageScript.do_run
def do_run(*args):
    try:
        return measure(*args)
    except Exception as error:
        if type(error).__name__ not in ('NoSource', 'NoCode') and not str(error).startswith("Couldn't run"):
            raise
    sys.path[:] = safe_path
    import subprocess
    return subprocess.call([sys.executable] + program)
CoverageScript.do_run = do_run
if sys.argv[1] == 'run':
    at = sys.argv.index('--')
    del sys.argv[at]
    if sys.argv[at] != '-m':
        if not os.path.exists(sys.argv[at]):
            import shutil
            sys.argv[at] = shutil.which(sys.argv[at]) or sys.argv[at]
        own = [os.path.dirname(os.path.realpath(sys.argv[at]))] + [entry for entry in own if entry]
    program = sys.argv[at:]
    for name in set(sys.modules) - loaded:
        top = name.split('.')[0]
        files = [os.path.join(entry, top + end) for entry in own for end in ('.py', os.sep + '__init__.py')]
        if top != 'coverage' and any(map(os.path.isfile, files)):
            del sys.modules[name]
    sys.path[:] = path
sys.exit(main())
`;

/**
 * A project's own settings, such as `parallel` or `fail_under`, are meant for its test suite. So is `pragma: no cover`,
 * which the empty list turns off: a defect may well lie in a line that tests skip.
 */
const SETTINGS = '[report]\nexclude_lines =\n';

/** How every advice to name the installed package begins. */
export const NAME_THE_PACKAGE = 'Name an installed package with the preset option';

function split({ command, cwd, options }: PresetContext): PythonCommand {
  const at = programAt(command);
  const [launcher, [program, ...rest]] = [command.slice(0, at), command.slice(at)];
  if (names(program, PYTHON)) return splitAfterOptions(command, at);
  // The launcher of an environment, such as `poetry run`, has a PATH of its own.
  if (launcher.includes('run'))
    return { interpreter: [...launcher, options.python ?? 'python'], program: [program, ...rest] };

  // A virtual environment's script finds its packages only under its own interpreter.
  const script = asPython(command, cwd);
  if (script) return options.python ? { ...script, interpreter: [...launcher, options.python] } : script;
  const wrapped = program.endsWith('.py') ? -1 : command.findIndex((word) => names(word, PYTHON));
  const behindWrapper = wrapped < 0 ? undefined : splitAfterOptions(command, wrapped);
  if (/^-[mc]$|\.py$/.test(behindWrapper?.program[0] ?? '')) return behindWrapper!;
  return {
    interpreter: [...launcher, options.python ?? 'python3'],
    program: [locate(program, cwd) ?? program, ...rest],
  };
}

/** The package that a module is in, or that the script which pip writes for a command imports. */
function packageOf(program: readonly string[], cwd: string): string {
  if (program[0] === '-m') return program[1].split('.')[0];
  return /^\s*from (\w+)\S* import \w+\s+if __name__/m.exec(executableOf(program, cwd).toString())?.[1] ?? 'PACKAGE';
}

export const python: Preset = {
  description: 'Python, by coverage.py',
  options: {
    python: "the interpreter, where the command does not name one (default: the script's own, or python3)",
    source: 'packages or folders to measure, with commas between (default: all but installed packages)',
  },
  suits: (command, cwd) => startsInterpreter(command, cwd, PYTHON),

  async prepare(context) {
    const { cwd, options } = context;
    const { interpreter, program } = split(context);
    if (/^-c?$/.test(program[0] ?? '-')) {
      throw new InputError('coverage.py cannot measure "python -c". Put the code in a file, or use the preset "none"');
    }
    const coverage = [...interpreter, '-c', START_COVERAGE];
    const remedy = `Install it with "${interpreter.join(' ')} -m pip install coverage", or use the preset "none"`;
    await runTool([...coverage, '--version'], cwd, context.signal).catch(advise(`coverage.py is needed. ${remedy}`));
    const loader = loaderFor(context);
    const files = (scratch: string): string[] => [
      `--rcfile=${path.join(scratch, 'coveragerc')}`,
      `--data-file=${path.join(scratch, 'data')}`,
    ];

    function nothingMeasured(): InputError {
      const advice = `${NAME_THE_PACKAGE} source=${packageOf(program, cwd)} (--preset-option).`;
      const why = options.source ? `nothing in "${options.source}" ran` : 'coverage.py leaves out installed packages';
      return new InputError(`${why}. ${advice}`);
    }

    return {
      instrument(scratch) {
        writeFileSync(path.join(scratch, 'coveragerc'), SETTINGS);
        const source = options.source ? [`--source=${options.source}`] : [];
        return { command: [...coverage, 'run', ...files(scratch), ...source, '--', ...program] };
      },
      ownStderr: (stderr) => stderr.replace(/^.*: CoverageWarning: .*\r?\n(?: .*warn.*\r?\n)?/gm, ''),
      async collect(scratch, signal) {
        const report = path.join(scratch, 'report.json');
        const command = [...coverage, 'json', ...files(scratch), '--ignore-errors', '-o', report];
        await runTool(command, cwd, signal).catch((error: Error) => {
          throw error.message.includes('No data to report') ? nothingMeasured() : error;
        });
        const covered = await loader.read(report);
        const own = options.source ? covered : withoutSystemFiles(covered);
        if (![...own.files.values()].some(({ lines }) => lines.size > 0)) throw nothingMeasured();
        return [own];
      },
    };
  },
};
