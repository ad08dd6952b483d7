import { realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import pMap from 'p-map';
import { sum } from '../../core/base/collections';
import { LIMITS } from '../../core/base/limits';
import type { Task } from '../../core/base/task';
import type { Corpus, EarlierExecution, History } from '../../core/corpus/corpus';
import { keepAnalysesOf } from '../../core/corpus/kept';
import { historyRecordSchema } from '../../core/corpus/record';
import { crashCause } from '../../core/crashes/crashes';
import { withMaskedNoise } from '../../core/review/changes/history';
import type { Settings } from '../../core/settings/settings';
import { Cache, cacheKey } from '../files/cache';
import { digestOf } from '../files/files';
import { readRecords } from '../files/lines';
import { contentOf } from './content';
import { EXECUTIONS_FILE, filesMatching, HISTORY_FILE, historyFiles, privateFiles, stampOf } from './layout';
import { pack, unpack, type PackedCorpus } from './packed';
import { readNotes } from './part-notes';
import { readCorpus } from './read-corpus';
import { trainingFiles } from './withheld';

export async function readHistory(folder: string, settings: Settings): Promise<History> {
  const files = await historyFiles(folder);
  if (files.length === 0) return [];
  const root = await realpath(folder);
  const captures: { executions: EarlierExecution[]; numbers: Map<string | undefined, string> }[] = [];
  for (const file of files) {
    const [, number, shard] = HISTORY_FILE.exec(path.basename(file))!;
    // Each shard writes a file of its own, and shards that run one after another take rising numbers.
    const last = captures.at(-1)?.numbers;
    const isNextShard = shard !== undefined && last && !last.has(shard) && !last.has(undefined);
    if (!isNextShard && ![...(last?.values() ?? [])].includes(number))
      captures.push({ executions: [], numbers: new Map() });
    const { executions: capture, numbers } = captures.at(-1)!;
    numbers.set(shard, number);
    for await (const [record, place] of readRecords(file, historyRecordSchema)) {
      const crashed = crashCause(record, settings.capture?.normalExitCodes) !== undefined;
      capture.push({
        id: record.id,
        copies: [],
        input: contentOf(record, 'input', root, place),
        output: contentOf(record, 'output', root, place),
        prediction: record.prediction,
        embedding: record.embedding,
        cost: record.cost,
        was: record.absent ? 'absent' : crashed ? 'crashed' : 'normal',
      });
    }
  }
  return captures.map(({ executions }) => executions);
}

/** A smaller corpus is read as quickly as its cache. */
const LEAST_CACHED_BYTES = 500_000;
const CACHE_BYTES = 4 * 2 ** 30;

const namedDigest = async (file: string): Promise<string> => `${path.extname(file)} ${await digestOf(file)}`;

/** From the files' bytes, since their times and sizes can stay the same through a change. */
async function keyOf(folder: string, { cost, capture }: Settings): Promise<string | undefined> {
  const committed = await filesMatching(folder, EXECUTIONS_FILE);
  const groups = [[...committed, ...(await privateFiles(folder, EXECUTIONS_FILE))], await trainingFiles(folder)];
  try {
    const sizes = await Promise.all(groups[0].map(async (file) => (await stat(file)).size));
    if (sum(sizes) < LEAST_CACHED_BYTES || sizes.some((size) => size > LIMITS.records.bytes)) return undefined;
    const digests = await Promise.all(groups.map((files) => pMap(files, namedDigest, { concurrency: 2 })));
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
