import { realpathSync } from 'node:fs';
import path from 'node:path';
import { Cache, cacheFolder, cacheKey } from '../cache';

const NEWS = 'check-news';

/**
 * Writes a file that an editor watches, to learn of results from any process, and gives its path. A result's own file
 * would not do, since reading that touches it too.
 */
export function touchNewsFile(corpus: string): string {
  const key = cacheKey(realpathSync.native(corpus));
  new Cache(NEWS).set(key, true);
  return path.join(cacheFolder(), NEWS, key);
}
