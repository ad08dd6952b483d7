import { InputError } from '../../../core/errors';
import type { MappedTable } from '../columns';
import { vectorAt } from '../table/cells';
import { readNpyFor } from './npy';

/** One embedding for each row, from a `.npy` file or else from the table itself. */
export async function readEmbeddings(table: MappedTable, npy?: string): Promise<number[][] | undefined> {
  if (npy !== undefined) {
    delete table.roles.embedding;
    return readNpyFor(table, npy);
  }
  const columns = table.roles.embedding;
  if (!columns) return undefined;
  const embeddings = table.rows.map((row) => vectorAt(row, columns));
  const odd = embeddings.findIndex(({ length }) => length !== embeddings[0].length);
  if (odd < 0) return embeddings;
  const cause = `the embedding has ${embeddings[odd].length} values, but the first row's has ${embeddings[0].length}`;
  throw new InputError(cause, table.rows[odd].place);
}
