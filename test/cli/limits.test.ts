import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { LIMITS, MEGABYTE } from '../../src/core/base/limits';
import { assertRefused, carial } from '../support/cli';
import { folderWith } from '../support/files';

const HEAP_MB = 96;
const PEAK_HOOK = "process.on('exit', () => console.error(`peak ${process.resourceUsage().maxRSS}`));";
const hook = path.join(folderWith({ 'peak.cjs': PEAK_HOOK }), 'peak.cjs');

const RECORD = '{"id":"a","outputText":"x"}\n';
const DEEP = '['.repeat(100_000) + ']'.repeat(100_000);
const REPORT = ['report', '.'];
const IMPORT = ['import', 'table', '--out', 'corpus'];
const INSPECT = ['inspect', 'report'];

/** Gzip members may follow one another, so this takes no time to make. */
const zipped = (text: string, megabytes: number) =>
  Buffer.concat(Array(megabytes).fill(gzipSync(Buffer.alloc(MEGABYTE, text))));

/** A number stands for a file just over that size, which takes no room on disk. */
function folderOf(files: Record<string, string | Buffer | number>) {
  const folder = folderWith(Object.fromEntries(Object.keys(files).map((name) => [name, ''])));
  for (const [name, data] of Object.entries(files)) {
    if (typeof data === 'number') fs.truncateSync(path.join(folder, name), data + 1);
    else fs.writeFileSync(path.join(folder, name), data);
  }
  return folder;
}

function assertRefusedInLittleMemory(args: string[], files, message: RegExp, peakMb = 250) {
  const NODE_OPTIONS = `--max-old-space-size=${HEAP_MB} --require ${JSON.stringify(hook)}`;
  const result = carial(args, { cwd: folderOf(files), env: { ...process.env, NODE_OPTIONS } });
  assertRefused(result, message);
  const peak = Number(/^peak (\d+)/m.exec(result.stderr)![1]) / 1024;
  assert.ok(peak < peakMb, `${peak} MB`);
}

describe('past a limit, the refusal comes in little memory', () => {
  const refuses = assertRefusedInLittleMemory;
  const inCorpus = (files) => ({ 'executions.jsonl': RECORD, ...files });

  it('for a line with no end', () => {
    const files = inCorpus({ 'training.jsonl.gz': zipped('x', 2000) });
    refuses(REPORT, files, /training.jsonl.gz:1: the line is longer than the limit of 256 MB. Write one/, 450);
  });

  it('for a report that unzips to too much', () =>
    refuses(INSPECT, { report: zipped('\n', 2000) }, /report: unzips to more than the limit of 500 MB. Split/, 700));

  it('for a file that is too large', () => {
    refuses(REPORT, inCorpus({ 'carial.json': LIMITS.settings.bytes }), /carial.json: is larger .* 16 MB/);
    refuses(REPORT, inCorpus({ 'reviews/a.jsonl': LIMITS.log.bytes }), /a.jsonl: is larger .* 256 MB/);
    refuses(IMPORT, { table: LIMITS.report.bytes }, /table: is larger .* 500 MB/);
  });

  it('for deep JSON and XML', () => {
    const deeper = (file: string) => new RegExp(`${file}: the (JSON|XML) is nested deeper than the limit of 1000`);
    refuses(REPORT, { 'executions.jsonl': `${RECORD}{"id":"b","x":${DEEP}}` }, deeper('executions.jsonl:2'));
    refuses(REPORT, inCorpus({ 'carial.json': `// "\n${DEEP}` }), deeper('carial.json:2'));
    refuses(REPORT, inCorpus({ 'reviews/a.jsonl': DEEP }), deeper('a.jsonl:1'));
    refuses(IMPORT, { table: `{"output":${DEEP}}` }, deeper('table:1'));
    refuses(INSPECT, { report: `{"result":${DEEP}}` }, deeper('report'));
    const results = '<testsuite>'.repeat(1_000_000);
    refuses(['import', '--junit', 'results', '--out', 'corpus'], { results }, deeper('results:1'));
  });

  it('for ranges that stand for millions of lines', () => {
    const rows = Array.from({ length: 100 }, (_, i) => `${i}.go:1.1,900000.1 1 1\n`);
    refuses(INSPECT, { report: `mode: set\n${rows.join('')}` }, /report:13: .* limit of 10,000,000 lines/);
  });

  it('for a log that is none', () =>
    refuses(REPORT, inCorpus({ 'reviews/a.jsonl': 'x\n'.repeat(5e6) }), /a.jsonl:1001: over 1,000 lines are not JSON/));
});

describe('data within the limits that memory cannot hold ends with status 2, and the cause', () => {
  const HEAP_IS_FULL = /^carial: the data does not fit in the 96 MB .* Node.js allows.*--max-old-space-size=192/m;
  const inSmallHeap = (args: string[], files) =>
    carial(args, { cwd: folderOf(files), env: { ...process.env, NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` } });
  const rows = (count: number, row: (i: number) => string) => Array.from({ length: count }, (_, i) => row(i)).join('');

  it('for a table', () => {
    const table = `{"output":"x","rest":[${'[],'.repeat(1000)}0]}\n`.repeat(4000);
    assertRefused(inSmallHeap(IMPORT, { table }), HEAP_IS_FULL);
  });

  it('for a corpus', () => {
    const executions = rows(600_000, (i) => `{"id":"e${i}","outputText":"${i}"}\n`);
    assertRefused(inSmallHeap(REPORT, { 'executions.jsonl': executions }), HEAP_IS_FULL);
  });

  it('for a report that is parsed at one go', () => {
    const report = `{"result":[${'{"a":[]},'.repeat(3_000_000)}{}]}`;
    assertRefused(inSmallHeap(INSPECT, { report }), HEAP_IS_FULL);
  });

  it('in a small container', () => {
    const table = rows(100_000, (i) => `{"output":"${i}"}\n`);
    const cwd = folderWith({ table, 'small.cjs': 'process.constrainedMemory = () => 2 ** 24;' });
    const result = carial(IMPORT, { cwd, env: { ...process.env, NODE_OPTIONS: '--require ./small.cjs' } });
    assertRefused(result, /the data does not fit in the 16 MB of memory that this machine has/);
  });
});
