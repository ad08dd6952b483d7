import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../core/errors';
import {
  advise,
  loaderFor,
  locate,
  names,
  runTool,
  startsInterpreter,
  withoutSystemFiles,
  type Preset,
  type PresetContext,
} from './preset';
import { asPython, PYTHON, type PythonCommand } from './python-command';

function split({ command, cwd, options }: PresetContext): PythonCommand {
  // A virtual environment's script finds its packages only under its own interpreter.
  const { interpreter, program } = asPython(command, cwd) ?? {
    interpreter: ['python3'],
    program: [locate(command[0], cwd) ?? command[0], ...command.slice(1)],
  };
  if (program[0]?.startsWith('-c')) {
    throw new InputError('coverage.py cannot measure "python -c". Put the code in a file, or use the preset "none"');
  }
  const isNamed = command.some((word) => names(word, PYTHON));
  return { interpreter: options.python && !isNamed ? [options.python] : interpreter, program };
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
    const coverage = [...interpreter, '-m', 'coverage'];
    const remedy = `Install it with "${interpreter.join(' ')} -m pip install coverage", or use the preset "none"`;
    await runTool([...coverage, '--version'], cwd, context.signal).catch(advise(`coverage.py is needed. ${remedy}`));
    const loader = loaderFor(context);
    // A project's own settings, such as `parallel` or `fail_under`, are meant for its test suite.
    const own = (scratch: string): string => `--rcfile=${path.join(scratch, 'coveragerc')}`;
    return {
      instrument(scratch) {
        writeFileSync(path.join(scratch, 'coveragerc'), '[run]\n');
        const source = options.source ? [`--source=${options.source}`] : [];
        const data = `--data-file=${path.join(scratch, 'data')}`;
        return { command: [...coverage, 'run', own(scratch), data, ...source, ...program] };
      },
      async collect(scratch, signal) {
        const [data, report] = [`--data-file=${path.join(scratch, 'data')}`, path.join(scratch, 'report.json')];
        await runTool([...coverage, 'json', own(scratch), data, '--ignore-errors', '-o', report], cwd, signal);
        const covered = await loader.read(report);
        return [options.source ? covered : withoutSystemFiles(covered)];
      },
    };
  },
};
