import { copyFileSync, existsSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../core/base/errors';
import { executableOf, filesEndingIn, loaderFor, runTool, withoutSystemFiles, type Preset } from './preset';

export const gcov: Preset = {
  description: 'C and C++ built by GCC 9 or later with --coverage',
  options: { gcov: 'the gcov that matches the compiler, such as gcov-13 (default: gcov)' },
  suits: (command, cwd) => executableOf(command, cwd).includes('GCOV_PREFIX_STRIP'),

  async prepare(context) {
    const { cwd, options } = context;
    const tool = options.gcov ?? 'gcov';
    await runTool([tool, '--version'], cwd, context.signal);
    const loader = loaderFor(context);
    return {
      // Counts land under the prefix at their whole path, which leads back to each object's notes.
      instrument: (scratch) => ({ env: { GCOV_PREFIX: path.join(scratch, 'gcov'), GCOV_PREFIX_STRIP: '0' } }),
      async collect(scratch, signal) {
        const prefix = path.join(scratch, 'gcov');
        const counts = filesEndingIn('.gcda', prefix);
        if (counts.length === 0) throw new InputError('the program wrote none. Compile and link it with --coverage');
        for (const file of counts) {
          const notes = file.replace(/gcda$/, 'gcno');
          const built = path.resolve(cwd, '/', notes);
          if (!existsSync(built)) throw new InputError(`gcov needs ${built}, which the compiler wrote. Build it again`);
          copyFileSync(built, path.join(prefix, notes));
        }
        const command = [tool, '--json-format', '--stdout', ...counts.map((file) => path.join(prefix, file))];
        return [withoutSystemFiles(loader.parse(tool, await runTool(command, cwd, signal)))];
      },
    };
  },
};
