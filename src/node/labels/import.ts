import type { ImportedLabels } from '../../core/classifier/imported-labels';
import { knownLabels } from '../../core/classifier/known-labels';
import { groupBy, memoize } from '../../core/collections';
import type { Corpus } from '../../core/corpus/corpus';
import { describePlace, InputError, type Place } from '../../core/errors';
import type { Answer } from '../../core/review/answer';
import type { Circumstances, ReviewedCorpus } from '../../core/review/reviewed-corpus';
import { findColumn, noSuchColumn, readTable, type Row } from '../import/table';
import { nameOf, numberOf } from '../import/table/cells';
import { quoteSome } from '../import/table/table';
import { fromToken, keyOf } from './selection-token';

/** Beside any of the others, a column that is just called "label" holds the prediction, or was left empty. */
const LABEL_COLUMNS = ['true label', 'actual', 'truth', 'label'];

/** An export puts a quote before what a spreadsheet would take for a formula, and not every spreadsheet removes it. */
const unquoted = (name: string): string => name.replace(/^'(?=[-=+@])/, '');

/** A spreadsheet may change a label's letter case, or write 1 as 1.0. */
const looseName = (label: string): string =>
  Number.isNaN(numberOf(label)) ? label.trim().normalize().toLowerCase() : String(numberOf(label));

function labelMatcher(reviewed: ReviewedCorpus, newLabels?: boolean): (typed: string, place: Place) => string {
  const known = knownLabels(reviewed);
  const byLooseName = groupBy(known, looseName);
  return (typed, place) => {
    const alike = known.has(typed) ? [typed] : (byLooseName.get(looseName(unquoted(typed))) ?? []);
    if (alike.length === 1) return alike[0];
    if (alike.length > 1) throw new InputError(`the label "${typed}" could be any of ${quoteSome(alike)}`, place);
    if (newLabels) {
      // Its later spellings are then this label, and not further new ones.
      byLooseName.set(looseName(typed), [typed]);
      return typed;
    }
    throw new InputError(
      `"${typed.slice(0, 80)}" is not one of the labels ${quoteSome([...known])}. Correct it, or allow it with "carial labels import --new-labels"`,
      place,
    );
  };
}

const indexByKey = memoize(
  ({ executions }: Corpus) => new Map(executions.map((execution, index) => [keyOf(execution), index])),
);

function locate(
  reviewed: ReviewedCorpus,
  id: string | undefined,
  token: string | undefined,
  place: Place,
): { index: number; circumstances: Circumstances } {
  if (token === undefined) {
    if (id === undefined) throw new InputError('the row has a label but no id', place);
    const index = reviewed.corpus.indexOf.get(id) ?? reviewed.indexOf(unquoted(id), place);
    return { index, circumstances: { selection: { move: 'imported' } } };
  }
  const { key, circumstances } = fromToken(token, place);
  const index = indexByKey(reviewed.corpus).get(key);
  if (index === undefined)
    throw new InputError(`"${id}" is not in this corpus, or its input has changed since the export`, place);
  if ((reviewed.corpus.indexOf.get(id ?? '') ?? index) !== index) {
    const owner = reviewed.corpus.executions[index].id;
    // An id that only looks like another, as 7 for 007, is the spreadsheet's doing or the export's.
    if (looseName(unquoted(owner)) !== looseName(unquoted(id!))) {
      throw new InputError(
        `the selection beside "${id}" is that of "${owner}". Were some columns sorted without the rest?`,
        place,
      );
    }
  }
  return { index, circumstances };
}

interface LabelFile {
  file: string;
  /** Accepts labels that neither the model nor a verdict has. */
  newLabels?: boolean;
}

interface Labelled {
  answer: Answer & { label: string };
  circumstances: Circumstances;
  place: Place;
}

/** The table's answers by execution, and how many of its rows have no label. */
async function readLabels(
  reviewed: ReviewedCorpus,
  { file, newLabels }: LabelFile,
): Promise<{ labelled: Map<number, Labelled>; blank: number }> {
  const table = await readTable(file, ['id', 'selection', ...LABEL_COLUMNS]);
  const [idColumn, labelColumn, tokenColumn] = [['id'], LABEL_COLUMNS, ['selection']].map((names) =>
    findColumn(table.columns, names),
  );
  if (idColumn === undefined) throw noSuchColumn(table, 'id');
  if (labelColumn === undefined) throw noSuchColumn(table, 'label');
  const cell = ({ cells }: Row, column?: string): string | undefined =>
    column === undefined ? undefined : nameOf(cells[column]);
  const labelOf = labelMatcher(reviewed, newLabels);

  const labelled = new Map<number, Labelled>();
  let blank = 0;
  for (const row of table.rows) {
    const { place } = row;
    const typed = cell(row, labelColumn);
    if (typed === undefined) {
      blank++;
      continue;
    }
    const { index, circumstances } = locate(reviewed, cell(row, idColumn), cell(row, tokenColumn), place);
    const { id, prediction } = reviewed.corpus.executions[index];
    const label = labelOf(typed, place);
    const first = labelled.get(index);
    if (first && first.answer.label !== label) {
      throw new InputError(
        `"${id}" is labelled "${label}" here, but "${first.answer.label}" at ${describePlace(first.place)}`,
        place,
      );
    }
    const verdict = label === prediction!.label ? 'pass' : 'fail';
    if (!first) labelled.set(index, { answer: { id, verdict, label }, circumstances, place });
  }
  if (labelled.size === 0)
    throw new InputError(`the column "${labelColumn}" is empty. Fill in the true labels first`, { file });
  return { labelled, blank };
}

/** The labels that importing a table would add. It logs nothing. */
export async function newLabelsIn(reviewed: ReviewedCorpus, file: string): Promise<string[]> {
  const { labelled } = await readLabels(reviewed, { file, newLabels: true });
  const known = knownLabels(reviewed);
  return [...new Set([...labelled.values()].map(({ answer }) => answer.label))].filter((label) => !known.has(label));
}

/** Logs a table's true labels as one action, or none of them if a row is at fault. */
export async function importLabels(reviewed: ReviewedCorpus, source: LabelFile): Promise<ImportedLabels> {
  const { labelled, blank } = await readLabels(reviewed, source);
  const { verdicts } = reviewed.state;
  const fresh = [...labelled].flatMap(([index, row]) => {
    const standing = verdicts.get(index);
    return standing && !standing.unsure && standing.label === row.answer.label ? [] : row;
  });
  if (fresh.length > 0) reviewed.record(fresh);
  const failures = fresh.filter(({ answer }) => answer.verdict === 'fail').length;
  return { passes: fresh.length - failures, failures, blank, known: labelled.size - fresh.length };
}
