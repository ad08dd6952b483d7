import { stringify } from 'csv-stringify/sync';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { hashText } from '../../core/base/collections';
import { InputError, type Place } from '../../core/base/errors';
import { revealInvisible } from '../../core/base/format';
import { seededRandom } from '../../core/base/random';
import type { Execution } from '../../core/corpus/corpus';
import { DEFAULT_SEED, type Circumstances } from '../../core/review/log/reviewed-corpus';
import { isMachineChecked } from '../../core/review/log/verdict';
import { describeLeftOut, type Exported } from '../../protocol/report';
import { screenOf } from '../credentials/screen';
import { writeJsonLines, writeWhole } from '../files/files';
import { isCorpusFile } from '../store/layout';
import type { Store } from '../store/store';

const SIGNED_NUMBER = /^[-+]\d+(\.\d+)?$/;

/** Text that a spreadsheet would take for a formula gets a quote before it. A label such as -1 is no formula. */
export const toCsv = (
  columns: readonly string[],
  rows: readonly (readonly (string | number | undefined)[])[],
): string =>
  stringify(
    [columns, ...rows].map((row) => row.map((cell) => (typeof cell === 'string' ? revealInvisible(cell) : cell))),
    {
      cast: { string: (value) => ({ value, escape_formulas: !SIGNED_NUMBER.test(value) }) },
      // Where the list separator is a semicolon or a tab, an unquoted one would start a new cell.
      quoted_match: /[;\t]/,
    },
  );

const TOKEN = /^([\w-]+):([\w-]+):(\d{1,15}):([1-9]\d{0,4}):([\d.e-]*):(\w+)$/;

/** Names an execution and its input, but not its prediction: a true label outlasts a retraining. */
export const keyOf = ({ id, input }: Execution): string =>
  [id, `${input?.hash} ${id}`].map((text) => hashText(text).toString(36)).join('_');

/**
 * How an execution was chosen, as one word. A spreadsheet would round a probability in a column of its own, and may
 * turn the id 007 into 7, but it leaves this alone.
 */
export const toToken = (execution: Execution, { selection, setup }: Circumstances): string =>
  [
    selection.strategy,
    selection.move,
    setup!.seed,
    setup!.plannedReviews,
    selection.probability,
    keyOf(execution),
  ].join(':');

export function fromToken(token: string, place: Place): { key: string; circumstances: Circumstances } {
  const [, strategy, move, seed, plannedReviews, chance, key] = TOKEN.exec(token) ?? [];
  const probability = chance ? Number(chance) : undefined;
  if (!key || (probability !== undefined && !(probability > 0 && probability <= 1))) {
    throw new InputError(`"${token.slice(0, 80)}" in column "selection" is not as it was exported`, place);
  }
  const setup = { seed: Number(seed), plannedReviews: Number(plannedReviews) };
  return { key, circumstances: { selection: { strategy, move, probability }, setup } };
}

export const LARGEST_SUBSET = 10_000;
/** A spreadsheet's cell holds 32,767 characters, and spills the rest into new rows. */
const CELL_CHARACTERS = 30_000;

interface Destination {
  /** Its extension chooses the format. */
  file: string;
  overwrite?: boolean;
}

type ExportedRow = Record<string, string | readonly number[] | undefined>;

function checkDestination(store: Store, { file, overwrite }: Destination): void {
  if (!/\.(csv|jsonl)$/i.test(file)) throw new InputError('the name must end in .csv or .jsonl', { file });
  if (isCorpusFile(store.folder, store.log.folder, file)) {
    throw new InputError('an export cannot take the place of part of the corpus', { file });
  }
  if (!overwrite && existsSync(file)) {
    throw new InputError('it exists, and may hold labels. Choose another name, or replace it (--force)', { file });
  }
}

async function writeRows(file: string, rows: readonly ExportedRow[]): Promise<void> {
  if (path.extname(file).toLowerCase() === '.jsonl') return writeJsonLines(file, rows);
  const columns = Object.keys(rows[0]).filter((column) => rows.some((row) => row[column] !== undefined));
  const cellOf = (value: ExportedRow[string]): string | undefined =>
    typeof value === 'string' ? value.replace(/\r\n?/g, '\n').slice(0, CELL_CHARACTERS) : JSON.stringify(value);
  // The byte-order mark tells Excel that this is UTF-8.
  await writeWhole(
    file,
    `\ufeff${toCsv(
      columns,
      rows.map((row) => columns.map((column) => cellOf(row[column]))),
    )}`,
  );
}

async function exportRows(file: string, rows: readonly ExportedRow[], withheld: number): Promise<Exported> {
  if (rows.length === 0) throw new InputError(`no input can be exported.${describeLeftOut({ withheld })}`);
  await writeRows(file, rows);
  return { written: rows.length, withheld };
}

function inputOf({ input }: Execution): ExportedRow {
  const inputText = input?.text();
  return { inputText, input: inputText === undefined ? input?.file : undefined };
}

/** Chooses as a review would if it had to choose all at once. The prediction is left out, so that it sways nobody. */
export async function exportSubset(
  store: Store,
  {
    strategy = 'estimate',
    size,
    seed = DEFAULT_SEED,
    ...destination
  }: Destination & { strategy?: string; size: number; seed?: number },
): Promise<Exported> {
  checkDestination(store, destination);
  if (!(Number.isInteger(size) && size >= 1 && size <= LARGEST_SUBSET))
    throw new InputError(`a subset holds from 1 to ${LARGEST_SUBSET} predictions`);
  const { corpus, reviewed } = store;
  const { verdicts } = reviewed.state;
  const setup = { seed, plannedReviews: size };
  const model = reviewed.model({ name: strategy, setup });
  const open = new Uint8Array(corpus.size).map((_, index) => Number(!verdicts.has(index)));
  const rows: ExportedRow[] = [];
  const screen = screenOf(store.settings);
  let withheld = 0;
  while (rows.length < size && open.includes(1)) {
    const { index, move, probability } = model.next(open, seededRandom(seed, verdicts.size + rows.length + withheld));
    const execution = corpus.executions[index];
    open[index] = 0;
    if (screen.isPrivate(execution)) {
      withheld++;
      continue;
    }
    const selection = toToken(execution, { selection: { strategy, move, probability }, setup });
    rows.push({ id: execution.id, label: '', ...inputOf(execution), selection });
  }
  if (rows.length + withheld === 0)
    throw new InputError('every prediction has a verdict, so there is nothing to label');
  return exportRows(destination.file, rows, withheld);
}

/** Writes each input whose true label is known, in the form of a corpus's training items. */
export async function exportTraining(
  store: Store,
  { unsure, ...destination }: Destination & { unsure?: boolean },
): Promise<Exported> {
  checkDestination(store, destination);
  const known = [...store.reviewed.state.verdicts.values()].filter(
    (verdict) => verdict.label !== undefined && (unsure || !verdict.unsure) && !isMachineChecked(verdict),
  );
  const screen = screenOf(store.settings);
  const rows = known
    .filter(({ index }) => !screen.isPrivate(store.corpus.executions[index]))
    .map(({ index, label }): ExportedRow => {
      const execution = store.corpus.executions[index];
      return {
        id: execution.id,
        label,
        ...inputOf(execution),
        embedding: execution.embedding && Array.from(execution.embedding),
      };
    });
  if (known.length === 0) throw new InputError('no true label is known yet. Review some predictions first');
  return exportRows(destination.file, rows, known.length - rows.length);
}
