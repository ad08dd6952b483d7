import { readdir, stat } from 'node:fs';
import path from 'node:path';
import { TimeLimit } from './checks/time-limit';

type Call = (file: string, ...rest: unknown[]) => void;

/**
 * The files that a user's glob matches, from `cwd`. A glob becomes a regular expression, which can run away like any
 * other. The library matches names as the file system hands them over, so the limit is put round each such step, and
 * the time that a large or slow disk takes does not count.
 */
export async function globFiles(pattern: string, cwd: string): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  const limit = new TimeLimit(`the glob ${pattern}`);
  return new Promise((resolve, reject) => {
    let isCutOff = false;
    const limited =
      (call: Call): Call =>
      (file, ...rest) => {
        const match = rest.pop() as (...answer: unknown[]) => void;
        call(file, ...rest, (...answer: unknown[]) => {
          try {
            if (!isCutOff) limit.run(path.resolve(file), () => match(...answer));
          } catch (error) {
            isCutOff = true;
            reject(error as Error);
          }
        });
      };
    // A link is matched once `stat` has told what it leads to.
    const fs = { readdir: limited(readdir as Call) as typeof readdir, stat: limited(stat as Call) as typeof stat };
    glob(pattern, { cwd, expandDirectories: false, fs }).then(resolve, reject);
  });
}
