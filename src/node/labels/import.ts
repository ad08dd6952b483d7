import { groupBy, memoize } from '../../core/base/collections';
import { describePlace, InputError, type Place } from '../../core/base/errors';
import { confusionSymptom, plural, quoteSome } from '../../core/base/format';
import type { Corpus } from '../../core/corpus/corpus';
import type { Answer } from '../../core/review/log/entries';
import type { Circumstances, ReviewedCorpus } from '../../core/review/log/reviewed-corpus';
import { isMachineChecked, type Verdict } from '../../core/review/log/verdict';
import type { Reading } from '../../protocol/import';
import type { DifferingChoice, ImportedLabels, LabelQuestions } from '../../protocol/predictions';
import { findColumn, noSuchColumn, readTable, type Row } from '../import/table';
import { labelAt, nameAt, numberOf } from '../import/table/cells';
import { refuseRepeated } from '../import/table/table';
import { fromToken, keyOf } from './export';

/** Beside any of the others, a column that is just called "label" holds the prediction, or was left empty. */
const LABEL_COLUMNS = [
  'true label',
  'actual',
  'truth',
  'ground truth',
  'gold label',
  'correct label',
  'actual label',
  'y true',
  'label',
];
/** An export has these only for whoever does the labelling. */
const INPUT_COLUMNS = ['inputText', 'input'];

/** An export puts a quote before what a spreadsheet would take for a formula, and not every spreadsheet removes it. */
const unquoted = (name: string): string => name.replace(/^'(?=[-=+@])/, '');

/** A spreadsheet may change a label's letter case, or write 1 as 1.0. */
const looseName = (label: string): string =>
  Number.isNaN(numberOf(label)) ? label.trim().normalize().toLowerCase() : String(numberOf(label));

function labelMatcher(reviewed: ReviewedCorpus, newLabels?: boolean): (typed: string, place: Place) => string {
  const known = new Set(reviewed.labels());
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
      `"${typed.slice(0, 80)}" is not one of the labels ${quoteSome([...known])}. Correct it, or allow new labels (--new-labels)`,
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
    // A data frame writes the id 7 as 7.0 once its column has a gap.
    const { indexOf } = reviewed.corpus;
    const index =
      indexOf.get(id) ?? indexOf.get(id.replace(/^(\d+)\.0$/, '$1')) ?? reviewed.indexOf(unquoted(id), place);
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

interface LabelFile extends Reading {
  file: string;
  /** Accepts labels that neither the model nor a verdict has. */
  newLabels?: boolean;
  /** Without it, a label that contradicts one of the reviewer's sure verdicts is refused. */
  differing?: DifferingChoice;
}

interface Labelled {
  answer: Answer & { label: string };
  circumstances: Circumstances;
  place: Place;
}

/** The table's answers by execution, and how many of its rows have no label. */
async function readLabels(
  reviewed: ReviewedCorpus,
  source: LabelFile,
): Promise<{ labelled: Map<number, Labelled>; blank: number; notes: string[] }> {
  const { file, newLabels } = source;
  const table = await readTable(source, { usual: ['id', 'selection', ...LABEL_COLUMNS] });
  const used = [['id'], LABEL_COLUMNS, ['selection']].map((names) => findColumn(table.columns, names));
  const [idColumn, labelColumn, tokenColumn] = used;
  refuseRepeated(table, used);
  if (idColumn === undefined) throw noSuchColumn(table, 'id');
  if (labelColumn === undefined) throw noSuchColumn(table, 'label');
  const cell = (row: Row, column?: string): string | undefined => column && nameAt(row, column);
  const labelOf = labelMatcher(reviewed, newLabels);

  const labelled = new Map<number, Labelled>();
  let blank = 0;
  for (const row of table.rows) {
    const { place } = row;
    const typed = labelAt(row, labelColumn);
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
  const unused = table.columns.filter((column) => !used.includes(column) && !INPUT_COLUMNS.includes(column));
  const choice =
    unused.length > 0 ? [`The labels are read from "${labelColumn}". Not used: ${quoteSome(unused, 5)}`] : [];
  return { labelled, blank, notes: [...table.notes, ...choice] };
}

/** A label, beside the verdicts that people have already given on its execution. */
interface Compared extends Labelled {
  own?: Verdict;
  others: Verdict[];
}

function compare({ state, log, corpus }: ReviewedCorpus, labelled: Map<number, Labelled>): Compared[] {
  const disagreements = new Map(state.disagreements().map((verdicts) => [verdicts[0].index, verdicts]));
  const judgedByMe = new Set(
    state.answers.flatMap(({ id, reviewer, verdict }) =>
      reviewer === log.reviewer && verdict !== 'skip' ? [corpus.indexOf.get(id)] : [],
    ),
  );
  return [...labelled].map(([index, row]) => {
    const standing = state.verdicts.get(index);
    const verdicts = disagreements.get(index) ?? (standing && !isMachineChecked(standing) ? [standing] : []);
    const others = verdicts.filter(({ entry }) => entry.reviewer !== log.reviewer);
    // Where reviewers agree, one's verdict stands for all.
    const shared = verdicts.length === 1 && judgedByMe.has(index) ? verdicts[0] : undefined;
    return { ...row, own: verdicts.find((verdict) => !others.includes(verdict)) ?? shared, others };
  });
}

/** A failure with no true label agrees with any label but the predicted one. */
const contradicts = ({ answer }: Labelled, verdict?: Verdict): boolean =>
  verdict !== undefined && (verdict.label === undefined ? answer.verdict === 'pass' : verdict.label !== answer.label);

const contradictsSureVerdict = (row: Compared): boolean => contradicts(row, row.own) && !row.own!.unsure;

const describeDifference = ({ answer, own }: Compared): string =>
  `"${answer.id}" is labelled "${answer.label}", but you marked it ${own!.label === undefined ? 'wrong' : `"${own!.label}"`}`;

/** A label that only adds to a verdict keeps what else the reviewer said. */
function answerOf(row: Compared): Answer {
  const { answer, own } = row;
  if (!own || contradicts(row, own)) return answer;
  const { symptoms, severity, note, predicted } = own.entry;
  const isNamed = symptoms?.some((name) => name !== confusionSymptom(own.label, predicted!));
  return { ...answer, note, severity, symptoms: isNamed ? symptoms : undefined };
}

/** It logs nothing. */
export async function labelQuestions(reviewed: ReviewedCorpus, source: LabelFile): Promise<LabelQuestions> {
  const { labelled } = await readLabels(reviewed, { ...source, newLabels: true });
  const known = new Set(reviewed.labels());
  return {
    newLabels: [...new Set([...labelled.values()].map(({ answer }) => answer.label))].filter((one) => !known.has(one)),
    differing: compare(reviewed, labelled).filter(contradictsSureVerdict).map(describeDifference),
  };
}

/** Logs a table's true labels as one action, or none of them if a row is at fault. */
export async function importLabels(reviewed: ReviewedCorpus, source: LabelFile): Promise<ImportedLabels> {
  const { labelled, blank, notes } = await readLabels(reviewed, source);
  const rows = compare(reviewed, labelled);
  const differing = rows.filter(contradictsSureVerdict);
  if (differing.length > 0 && !source.differing) {
    const more =
      differing.length > 1 ? `, and ${plural(differing.length - 1, 'more label differs', 'more labels differ')}` : '';
    const advice = 'Nothing was imported. Replace your verdicts or keep them (--differing replace or keep)';
    throw new InputError(`${describeDifference(differing[0])}${more}. ${advice}`, differing[0].place);
  }
  const kept = new Set(source.differing === 'keep' ? differing : []);
  const isKnown = ({ answer, own, others }: Compared): boolean =>
    (own ? [own] : others).some(({ unsure, label }) => !unsure && label === answer.label);
  const fresh = rows.filter((row) => !kept.has(row) && !isKnown(row));
  if (fresh.length > 0) reviewed.record(fresh.map((row) => ({ ...row, answer: answerOf(row) })));
  const count = (test: (row: Compared) => boolean): number => fresh.filter(test).length;
  return {
    passes: count(({ answer }) => answer.verdict === 'pass'),
    failures: count(({ answer }) => answer.verdict === 'fail'),
    blank,
    known: rows.length - kept.size - fresh.length,
    replaced: count((row) => contradicts(row, row.own)),
    kept: kept.size,
    disputed: count((row) => row.others.some((other) => contradicts(row, other))),
    notes,
  };
}
