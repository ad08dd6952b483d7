import { realpathSync, statSync } from 'node:fs';
import { Cache, cacheKey } from '../cache';
import { EXECUTIONS_FILE, filesMatching } from '../corpus/layout';
import { readSettings } from '../corpus/settings-file';
import { stableEnvironment } from './program-files';

const MAX_BYTES = 8 * 2 ** 20;

async function keyOf(corpus: string): Promise<string> {
  const files = (await filesMatching(corpus, EXECUTIONS_FILE)).map((file) => statSync(file));
  const { capture } = await readSettings(corpus);
  return cacheKey(
    realpathSync(corpus),
    files.map(({ size, ctimeMs }) => [size, ctimeMs]),
    capture,
    stableEnvironment(),
  );
}

/** Notes that every output in the corpus comes from a run begun after this time, so that checks can reuse them. */
export async function noteCapture(corpus: string, startedAt: number): Promise<void> {
  const cache = new Cache('captures', MAX_BYTES);
  cache.set(await keyOf(corpus), startedAt);
  cache.trim();
}

/** Undefined unless the corpus is as a capture on this machine left it, with the same settings and environment. */
export const captureTime = async (corpus: string): Promise<number | undefined> =>
  new Cache('captures').get(await keyOf(corpus));
