// Runs before node_modules exists, so it imports nothing but Node.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

export const ROOT = path.join(import.meta.dirname, '..', '..');

/** Something that the developer must put right. It is printed without a stack trace. */
export class SetupError extends Error {}

/** Runs one of our own fixed command lines at the root. A shell finds `npm` on every platform. */
export function run(commandLine) {
  console.error(`> ${commandLine}`);
  const { status } = spawnSync(commandLine, { shell: true, stdio: 'inherit', cwd: ROOT });
  if (status !== 0) throw new SetupError(`"${commandLine}" failed.`);
}

function isInstalled() {
  const packagesIn = (lock) => JSON.parse(readFileSync(path.join(ROOT, lock), 'utf8')).packages;
  if (!existsSync(path.join(ROOT, 'node_modules/.package-lock.json'))) return false;
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([name, { version, optional }]) => name === '' || optional || installed[name]?.version === version,
  );
}

/** Installs the locked dependencies unless they are there, and only then loads and runs the rest of a script. */
export async function prepareThen(script) {
  try {
    if (!isInstalled()) run('npm ci --include=dev --no-audit --no-fund');
    await script();
  } catch (error) {
    console.error(error instanceof SetupError ? `\n${error.message}` : error);
    process.exitCode = 1;
  }
}
