import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import pMap from 'p-map';
import { withMaskedNoise } from '../../core/changes/history';
import { sum } from '../../core/collections';
import type { Corpus, History } from '../../core/corpus/corpus';
import { keepAnalysesOf } from '../../core/corpus/kept';
import { LIMITS } from '../../core/limits';
import type { Settings } from '../../core/settings/settings';
import type { Task } from '../../core/task';
import { Cache, cacheKey } from '../cache';
import { EXECUTIONS_FILE, filesMatching, privateFiles, stampOf } from './layout';
import { pack, unpack, type PackedCorpus } from './packed';
import { readNotes } from './part-notes';
import { readCorpus } from './read-corpus';
import { trainingFiles } from './withheld';

/** A smaller corpus is read as quickly as its cache. */
const LEAST_CACHED_BYTES = 500_000;
const CACHE_BYTES = 4 * 2 ** 30;

async function digestOf(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file, { highWaterMark: 2 ** 20 })) hash.update(chunk as Buffer);
  return `${path.extname(file)} ${hash.digest('hex')}`;
}

/** From the files' bytes, since their times and sizes can stay the same through a change. */
async function keyOf(folder: string, { cost, capture }: Settings): Promise<string | undefined> {
  const committed = await filesMatching(folder, EXECUTIONS_FILE);
  const groups = [[...committed, ...(await privateFiles(folder, EXECUTIONS_FILE))], await trainingFiles(folder)];
  try {
    const sizes = await Promise.all(groups[0].map(async (file) => (await stat(file)).size));
    if (sum(sizes) < LEAST_CACHED_BYTES || sizes.some((size) => size > LIMITS.records.bytes)) return undefined;
    const digests = await Promise.all(groups.map((files) => pMap(files, digestOf, { concurrency: 2 })));
    return cacheKey(digests, readNotes(folder, committed).withheld, cost, capture?.normalExitCodes);
  } catch {
    // Reading the corpus will name the file and the cause.
    return undefined;
  }
}

async function throughCache(
  folder: string,
  settings: Settings,
  task: Task,
  cache: Cache,
): Promise<{ corpus: Corpus; key?: string }> {
  const stamp = await stampOf(folder);
  const key = await keyOf(folder, settings);
  const known = key && cache.get<PackedCorpus>(key);
  if (known) return { corpus: unpack(known), key };
  // The key does not cover the files that executions name, so a corpus that names any is not cached.
  let namesFiles = false;
  const corpus = await readCorpus(folder, settings, { ...task, onFileNamed: () => (namesFiles = true) });
  const packed = key && !namesFiles && (await stampOf(folder)) === stamp && pack(corpus);
  if (!packed) return { corpus };
  void cache.setInBackground(key, packed);
  return { corpus, key };
}

/** Reads a corpus, or takes it and its slow analyses from the user's cache if its files are the same. */
export async function openCorpus(
  folder: string,
  { settings, history = [] }: { settings: Settings; history?: History },
  task: Task = {},
): Promise<Corpus> {
  const cache = new Cache('corpora', CACHE_BYTES);
  const { key, corpus: read } = await throughCache(folder, settings, task, cache);
  const corpus = withMaskedNoise(read, history, settings);
  if (key === undefined) return corpus;
  keepAnalysesOf(corpus, {
    get: (name) => cache.get(cacheKey(key, name)),
    set: (name, value) => void cache.setInBackground(cacheKey(key, name), value),
  });
  return corpus;
}
