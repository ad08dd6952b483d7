import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SHARED = path.join(ROOT, '..', 'shared');
export const SAMPLE = path.join(ROOT, 'sample-corpora', 'feed-converter');

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'carial-test-')));
process.env.CARIAL_CACHE = path.join(scratch, 'cache');
process.once('exit', () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

/** A new folder with these files in it. It is removed when the tests end. */
export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const folder = fs.mkdtempSync(path.join(scratch, 'x'));
  for (const [name, data] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), data);
  }
  return folder;
}

/** A copy that can be written to, even where the source cannot. */
export function copyOf(source: string, target = folderWith()) {
  fs.mkdirSync(target, { recursive: true });
  for (const entry of fs.readdirSync(source, { withFileTypes: true })) {
    const [from, to] = [path.join(source, entry.name), path.join(target, entry.name)];
    if (entry.isDirectory()) copyOf(from, to);
    else fs.writeFileSync(to, fs.readFileSync(from));
  }
  return target;
}

export const jsonLines = (values: readonly unknown[]) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

export const parseJsonLines = (text: string) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const corpusWith = (records: readonly unknown[], settings?: object) =>
  folderWith({ 'executions.jsonl': jsonLines(records), ...(settings && { 'carial.json': JSON.stringify(settings) }) });

/** A corpus's true answers by id. */
export const truthOf = (folder: string) =>
  new Map(
    parseJsonLines(fs.readFileSync(path.join(folder, 'truth.jsonl'), 'utf8')).map((answer) => [answer.id, answer]),
  );
