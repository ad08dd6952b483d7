import { existsSync } from 'node:fs';
import path from 'node:path';
import { writeWhole } from '../files';

/** A verdict holds the hashes of what was seen, so git must leave line endings alone. */
const GIT_ATTRIBUTES = 'files/* -text\nreviews/*.jsonl merge=union\n';

export async function addGitAttributes(corpus: string): Promise<void> {
  const file = path.join(corpus, '.gitattributes');
  if (!existsSync(file)) await writeWhole(file, GIT_ATTRIBUTES);
}
