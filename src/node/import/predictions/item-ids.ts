import { existsSync } from 'node:fs';
import path from 'node:path';
import { formatCount, plural } from '../../../core/base/format';
import { historyRecordSchema, type ExecutionRecord } from '../../../core/corpus/record';
import { hashOf } from '../../files/files';
import { readRecords } from '../../files/lines';
import { EXECUTIONS_FILE, filesMatching, historyFiles, REVIEWS_FOLDER } from '../../store/layout';
import type { Notes } from '../table/draft';

/** A prediction. Its key is all that tells it from another, unless it has an input. */
type Item = Pick<ExecutionRecord, 'id' | 'prediction' | 'embedding'> & { hasInput: boolean };
type Keyed = { id: string; key?: string };

/** Gives items their keys as they come: the embedding, or else the place among exactly these predictions. */
async function keyed(items: AsyncIterable<Item> | Iterable<Item>): Promise<Keyed[]> {
  const counts = new Map<string, number>();
  const all: (Keyed & { hasInput: boolean })[] = [];
  let predictions = '';
  for await (const { id, prediction, embedding, hasInput } of items) {
    // The same 32-bit floats have other digits in a .npy file than in a table.
    const vector = embedding && hashOf(new Uint8Array(Float32Array.from(embedding).buffer));
    if (vector) counts.set(vector, (counts.get(vector) ?? 0) + 1);
    else predictions = hashOf(predictions + JSON.stringify(prediction));
    all.push({ id, hasInput, key: vector && `${vector} ${counts.get(vector)}` });
  }
  return all.map(({ id, key, hasInput }, i) => ({ id, key: hasInput ? undefined : (key ?? `${predictions} ${i}`) }));
}

async function* itemsIn(files: readonly string[]): AsyncGenerator<Item> {
  for (const file of files) {
    for await (const [record] of readRecords(file, historyRecordSchema)) {
      if (!record.absent) yield { ...record, hasInput: (record.inputText ?? record.input) !== undefined };
    }
  }
}

const filesIn = async (folder: string, pattern: RegExp): Promise<string[]> =>
  existsSync(folder) ? filesMatching(folder, pattern) : [];

/** The ids that the corpus's items have or had, by key. Where two ids or two items compete, the later wins. */
async function earlierIds(corpus: string): Promise<Map<string, string> | undefined> {
  const current = await filesIn(corpus, EXECUTIONS_FILE);
  const history = await historyFiles(corpus);
  if (current.length + history.length === 0 && !existsSync(path.join(corpus, REVIEWS_FOLDER))) return undefined;
  const keys = new Map<string, string | undefined>();
  for (const files of [...history.map((file) => [file]), current]) {
    for (const { id, key } of await keyed(itemsIn(files))) {
      keys.delete(id);
      keys.set(id, key);
    }
  }
  return new Map([...keys].flatMap(([id, key]) => (key === undefined ? [] : [[key, id]])));
}

/**
 * A true label follows an id and an input. A row with only a number for an id and no input would take the label of
 * whatever had that number before. So in a corpus with a past, such a row keeps the id of the same item, or gets a new one.
 */
export async function idsOfItems(items: readonly Item[], corpus: string, notes: Notes): Promise<string[]> {
  const earlier = await earlierIds(corpus);
  const advice = 'To keep true labels across models, give the table a column of ids';
  if (!earlier) {
    notes.add(`Some rows have no id and no input, so a later import may not know them again. ${advice}`);
    return items.map(({ id }) => id);
  }
  const taken = new Set(items.flatMap(({ id, hasInput }) => (hasInput ? id : [])));
  let fresh = 0;
  const ids = (await keyed(items)).map(({ id, key }) => {
    if (key === undefined) return id;
    const former = earlier.get(key);
    if (former !== undefined && !taken.has(former)) return former;
    fresh++;
    return `item-${hashOf(key).slice(0, 12)}`;
  });
  if (fresh > 0) {
    const count = `${formatCount(fresh)} of ${plural(items.length, 'row')}`;
    notes.add(
      `Taken as new items, with new ids, since no id, input or embedding matches the corpus's: ${count}. ${advice}`,
    );
  }
  return ids;
}
