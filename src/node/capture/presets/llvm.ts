import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { getOrAdd } from '../../../core/base/collections';
import { InputError } from '../../../core/base/errors';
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

const LIBRARY_NOT_FOUND =
  'an instrumented library or child program ran and was not found. Name it in the preset option "libraries"';

const LOADER_LOG = 'loaded';

const isFile = (file: string): boolean => statSync(file, { throwIfNoEntry: false })?.isFile() ?? false;

const isInstrumented = (bytes: Buffer): boolean => bytes.includes('__llvm_covmap') || bytes.includes('.lcovmap');

/** The programs and libraries that a run loaded, as the GNU loader logs them. Other systems leave no such log. */
function loadedIn(scratch: string): string[] {
  const logs = readdirSync(scratch).filter((name) => name.startsWith(`${LOADER_LOG}.`));
  const text = logs.map((name) => readFileSync(path.join(scratch, name), 'utf8')).join('');
  return [...text.matchAll(/(?:calling init|initialize program): (.+)/g)].map(([, file]) => file);
}

/** The libraries beside a program that it names, which is where Windows looks first and where builds put them. */
function librariesBeside(binary: string, cwd: string): string[] {
  const file = locate(binary, cwd);
  if (!file) return [];
  const [folder, bytes] = [path.dirname(file), readFileSync(file)];
  const libraries = readdirSync(folder).filter((name) => /\.(dll|dylib|so)$/i.test(name) && bytes.includes(name));
  return libraries.map((name) => path.join(folder, name));
}

export const llvm: Preset = {
  description: 'Clang and Rust, built with source-based coverage, by llvm-cov',
  options: {
    llvm: "the folder of the llvm-cov and llvm-profdata that match the compiler's LLVM (default: those on PATH)",
    binary: 'the instrumented program, if the command starts it through another',
    libraries: 'instrumented shared libraries that are not found unaided, with commas between',
  },
  suits: (command, cwd) => isInstrumented(executableOf(command, cwd)),

  async prepare(context) {
    const { command, cwd, options } = context;
    const [cov, profdata] = ['llvm-cov', 'llvm-profdata'].map((tool) => path.join(options.llvm ?? '', tool));
    await runTool([cov, '--version'], cwd, context.signal);
    const binary = options.binary ?? command[0];
    const named = [binary, ...(options.libraries?.split(',') ?? [])];
    const known = [...named, ...librariesBeside(binary, cwd)];
    const loader = loaderFor(context);
    const seen = new Map<string, string[]>();
    const ifInstrumented = (name: string): string[] =>
      getOrAdd(seen, name, () => {
        const file = [path.resolve(cwd, name), locate(name, cwd) ?? ''].find(isFile);
        return file && isInstrumented(readFileSync(file)) ? [realpathSync(file)] : [];
      });
    return {
      instrument: (scratch) => ({
        env: {
          // Each program and library has a signature of its own, %m. Without it they would write over each other.
          LLVM_PROFILE_FILE: path.join(scratch, '%p-%m.profraw'),
          LD_DEBUG: 'libs',
          LD_DEBUG_OUTPUT: path.join(scratch, LOADER_LOG),
        },
      }),
      async collect(scratch, signal) {
        const counts = filesEndingIn('.profraw', scratch).map((file) => path.join(scratch, file));
        if (counts.length === 0) throw new InputError(`the program wrote none. ${HOW_TO_BUILD}`);
        const merged = path.join(scratch, 'merged.profdata');
        await runTool([profdata, 'merge', '-sparse', ...counts, '-o', merged], cwd, signal).catch(advise(MUST_MATCH));
        const objects = [...new Set([...known, ...loadedIn(scratch)].flatMap(ifInstrumented))];
        if (objects.length === 0) throw new InputError('name the instrumented program in the preset option "binary"');
        const files = objects.flatMap((object, at) => (at === 0 ? object : ['-object', object]));
        const exporter = [cov, 'export', ...files, `-instr-profile=${merged}`, '-skip-expansions'];
        const covered = withoutSystemFiles(loader.parse(cov, await runTool(exporter, cwd, signal)));
        const signatures = new Set(counts.map((file) => path.basename(file).replace(/^\d+-/, '')));
        return [signatures.size > objects.length ? { ...covered, warnings: [LIBRARY_NOT_FOUND] } : covered];
      },
    };
  },
};
