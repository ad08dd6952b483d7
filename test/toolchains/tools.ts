import { execFileSync } from 'node:child_process';
import os from 'node:os';
import path from 'node:path';

export const PREFIX = process.env.CARIAL_TOOLCHAINS ?? path.join(os.homedir(), '.cache', 'carial-toolchains');

/** Debian's own programs come before any that a version manager has put on PATH. */
export const env = {
  ...process.env,
  PATH: [`${PREFIX}/go/bin`, '/usr/bin', process.env.PATH].join(':'),
  JACOCO_HOME: `${PREFIX}/jacoco`,
  RUST_BACKTRACE: undefined,
};

export const RUSTC = `${PREFIX}/rust/bin/rustc -C linker=gcc`;

/** Debian's, with coverage.py 6, and a newer one with coverage.py 7. */
export const PYTHONS = { 'Python 3.11': 'python3', 'Python 3.13': `${PREFIX}/python/bin/python` };

export function buildIn(cwd: string, script = 'true') {
  execFileSync('sh', ['-c', script], { cwd, env });
  return cwd;
}
