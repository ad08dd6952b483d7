import { existsSync } from 'node:fs';
import path from 'node:path';
import { missingShards } from '../../core/capture/shard';
import { EXECUTIONS_FILE, filesMatching, JOURNAL_FOLDER, SWITCHING_FILE } from '../corpus/layout';
import { unlikeShards } from './shard-notes';

const HALF_SWITCHED =
  'a capture was stopped while it wrote the corpus, so the executions may not match carial.json. Run that capture again';

/** What a corpus's reader should know if it is not the result of one whole capture. */
export async function captureWarnings(corpus: string): Promise<string[]> {
  const files = await filesMatching(corpus, EXECUTIONS_FILE);
  const journals = await filesMatching(corpus, JOURNAL_FOLDER);
  const isHalfSwitched = journals.some((journal) => existsSync(path.join(journal, SWITCHING_FILE)));
  return [...missingShards(files), ...unlikeShards(files), ...(isHalfSwitched ? [HALF_SWITCHED] : [])];
}
