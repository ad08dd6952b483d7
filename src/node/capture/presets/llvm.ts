import path from 'node:path';
import { InputError } from '../../../core/errors';
import {
  advise,
  executableOf,
  filesEndingIn,
  loaderFor,
  locate,
  runTool,
  withoutSystemFiles,
  type Preset,
} from './preset';

const HOW_TO_BUILD =
  'Build it with "clang -fprofile-instr-generate -fcoverage-mapping" or "rustc -C instrument-coverage"';

const MUST_MATCH = `The tools must match the compiler's LLVM: name their folder in the preset option "llvm"`;

export const llvm: Preset = {
  description: 'Clang and Rust, built with source-based coverage, by llvm-cov',
  options: {
    llvm: "the folder of the llvm-cov and llvm-profdata that match the compiler's LLVM (default: those on PATH)",
    binary: 'the instrumented program, if the command starts it through another',
  },
  suits: (command, cwd) => /__llvm_covmap|\.lcovmap/.test(executableOf(command, cwd).toString('latin1')),

  async prepare(context) {
    const { command, cwd, options } = context;
    const [cov, profdata] = ['llvm-cov', 'llvm-profdata'].map((tool) => path.join(options.llvm ?? '', tool));
    await runTool([cov, '--version'], cwd, context.signal);
    const binary = options.binary ?? locate(command[0], cwd) ?? command[0];
    const loader = loaderFor(context);
    return {
      instrument: (scratch) => ({ env: { LLVM_PROFILE_FILE: path.join(scratch, '%p.profraw') } }),
      async collect(scratch, signal) {
        const counts = filesEndingIn('.profraw', scratch).map((file) => path.join(scratch, file));
        if (counts.length === 0) throw new InputError(`the program wrote none. ${HOW_TO_BUILD}`);
        const merged = path.join(scratch, 'merged.profdata');
        await runTool([profdata, 'merge', '-sparse', ...counts, '-o', merged], cwd, signal).catch(advise(MUST_MATCH));
        const exported = await runTool(
          [cov, 'export', binary, `-instr-profile=${merged}`, '-skip-expansions'],
          cwd,
          signal,
        );
        return [withoutSystemFiles(loader.parse(cov, exported))];
      },
    };
  },
};
