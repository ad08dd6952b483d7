import { isRecord, sum } from '../../../core/base/collections';
import { InputError } from '../../../core/base/errors';
import { SPREAD_PREFIXES } from '../../../protocol/import';
import type { Row } from '../table';
import { cellError, isStructured, labelAt, numberOf, structureAt, vectorAt } from '../table/cells';
import { unusedColumns, type MappedTable } from '../table/columns';

/** What one row says of its prediction, before the classes are settled. */
export interface Scores {
  label?: string;
  values?: number[];
  /** The class of each value, unless they came as a bare list. */
  classes?: string[];
  /** The label's own probability, where the others are not given. */
  confidence?: number;
}

/** As `DataFrame(model.predict_proba(X), columns=model.classes_)` gives them: known only by adding up to 1. */
export function findClassColumns(table: MappedTable): string[] | undefined {
  const { rows, roles } = table;
  const labels = new Set(rows.map((row) => roles.label && labelAt(row, roles.label[0])?.toLowerCase()));
  const free = unusedColumns(table);
  const named = free.filter((column) => labels.has(column.toLowerCase()));
  const sample = rows.slice(0, 100);
  const usually = (test: (cells: Row['cells']) => boolean): boolean =>
    sample.filter(({ cells }) => test(cells)).length * 2 > sample.length;
  const shares = free.filter(
    (column) =>
      named.includes(column) ||
      (usually((cells) => numberOf(cells[column]) >= 0 && numberOf(cells[column]) <= 1) &&
        !/true|truth|label|target|correct|actual|gold|^y$/i.test(column)),
  );
  const addsUp = (columns: string[]): boolean =>
    columns.length > 1 && usually((cells) => Math.abs(sum(columns.map((c) => numberOf(cells[c]))) - 1) < 0.05);
  if (addsUp(shares)) return shares;
  // Columns named after the labels are meant as probabilities even if they are wrong, and must be refused, not ignored.
  return named.length > 1 ? named : undefined;
}

/** The class that each of several columns is named after. */
function classesOfColumns(columns: string[], role: 'probabilities' | 'logits', chosen = ''): string[] {
  if (chosen.endsWith('*')) return columns.map((column) => column.slice(chosen.length - 1));
  const prefix = SPREAD_PREFIXES[role]!;
  if (!columns.every((column) => prefix.test(column))) return columns;
  const isBracketed = (column: string): boolean => /[([]/.test(prefix.exec(column)![0]);
  return columns.map((column) => column.replace(prefix, '').slice(0, isBracketed(column) ? -1 : undefined));
}

const nameOf = (label: unknown): string | undefined => String(label ?? '').trim() || undefined;

/** Takes an object of classes, a bare list, or Hugging Face's list of `{label, score}`. */
function scoresIn(structure: unknown, row: Row, column: string): Scores {
  const items = Array.isArray(structure) ? structure.flat() : undefined;
  const single = items?.length === 1 ? items[0] : structure;
  if (isRecord(single) && 'label' in single) {
    const inner = single.probabilities ? scoresIn(single.probabilities, row, column) : undefined;
    const confidence = single.score === undefined ? undefined : probability(single.score);
    return { ...inner, label: nameOf(single.label), confidence };
  }
  if (isRecord(structure))
    return { classes: Object.keys(structure), values: Object.values(structure).map(probability) };
  if (!items?.length) throw cellError(row, column, 'holds no probabilities');
  if (!items.every(isRecord)) return { values: items.map(probability) };
  return {
    classes: items.map(({ label }) => nameOf(label) ?? ''),
    values: items.map(({ score }) => probability(score)),
  };

  function probability(value: unknown): number {
    if (Number.isNaN(numberOf(value))) throw cellError(row, column, 'holds a probability that is not a number');
    return numberOf(value);
  }
}

function softmax(logits: number[]): number[] {
  const highest = logits.reduce((a, b) => Math.max(a, b));
  const weights = logits.map((logit) => Math.exp(logit - highest));
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/** Whether the columns that were found for probabilities give numbers that add up to 1, in any of the first rows. */
export const holdsProbabilities = (table: MappedTable): boolean =>
  table.rows.slice(0, 100).some((row) => {
    try {
      const roles = { probabilities: table.roles.probabilities };
      const [{ values = [] }] = readScores({ ...table, rows: [row], roles });
      return values.length > 1 && Math.abs(sum(values) - 1) < 0.05;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  });

export function readScores({ rows, roles, chosen }: MappedTable): Scores[] {
  const role = roles.probabilities ? 'probabilities' : 'logits';
  const columns = roles[role] ?? [];
  const classes = classesOfColumns(columns, role, chosen[role]);
  const [labelColumn] = roles.label ?? [];
  return rows.map((row) => {
    const inColumn = (column: string): Scores => scoresIn(structureAt(row, column), row, column);
    const scores: Scores = {};
    if (labelColumn !== undefined) {
      const cell = row.cells[labelColumn];
      // A label may itself be in brackets, as "[UNK]" is.
      const holdsScores = isStructured(cell) && (typeof cell !== 'string' || /\{|\d\.\d/.test(cell));
      Object.assign(scores, holdsScores ? inColumn(labelColumn) : { label: labelAt(row, labelColumn) });
      if (!holdsScores && scores.label === undefined) throw cellError(row, labelColumn, 'needs a label');
    }
    if (columns.length > 1) Object.assign(scores, { classes, values: vectorAt(row, columns) });
    else if (columns.length === 1) Object.assign(scores, inColumn(columns[0]));
    if (role === 'logits' && columns.length > 0) scores.values &&= softmax(scores.values);
    // A zero-shot pipeline lists its classes beside their scores, in a new order for each input.
    // Under the same name, other tables have true labels, such as [1, 0].
    const { labels } = row.cells;
    const areClasses =
      columns[0] === 'scores' && Array.isArray(labels) && labels.every((one) => typeof one === 'string');
    if (areClasses) scores.classes ??= labels;
    if (roles.confidence) {
      scores.confidence = numberOf(row.cells[roles.confidence[0]]);
      if (Number.isNaN(scores.confidence)) throw cellError(row, roles.confidence[0], 'is not a number');
    }
    return scores;
  });
}
