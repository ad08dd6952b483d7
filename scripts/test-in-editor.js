// Runs tests that drive a real editor. The workbench has races of its own, such as a menu whose row was refreshed under
// it, so one or two files that fail are run again, aloud. A file that fails twice fails the run.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const MOST_FILES_RUN_AGAIN = 2;
const MOCHA = path.join(import.meta.dirname, '..', 'node_modules', 'mocha', 'bin', 'mocha.js');
const REPORTER = path.join(import.meta.dirname, 'parts', 'failed-files-reporter.cjs');

const scratch = mkdtempSync(path.join(tmpdir(), 'carial-failed-'));
const list = path.join(scratch, 'files');
writeFileSync(list, '');
const passes = (files) =>
  spawnSync(process.execPath, [MOCHA, '--reporter', REPORTER, ...files], {
    stdio: 'inherit',
    env: { ...process.env, CARIAL_FAILED_FILES: list },
  }).status === 0;

let passed = passes(process.argv.slice(2));
const failed = [...new Set(readFileSync(list, 'utf8').split('\n').slice(0, -1))];
if (!passed && failed.length > 0 && failed.length <= MOST_FILES_RUN_AGAIN && !failed.includes('')) {
  console.error(`\nRunning again, once: ${failed.join(', ')}`);
  passed = passes(failed);
}
rmSync(scratch, { recursive: true });
process.exitCode = passed ? 0 : 1;
