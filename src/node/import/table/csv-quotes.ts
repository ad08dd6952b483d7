import { InputError } from '../../../core/base/errors';
import type { Quotes } from '../../../protocol/import';
import {
  lineBreaksIn,
  quotedCells,
  splitRecords,
  upToClosingQuote,
  widthOf,
  type CsvRecord,
  type CsvText,
  type Reach,
} from './csv-records';
import type { TableFile } from './table';

export interface QuotedRecords {
  records: CsvRecord[];
  quotes: Quotes;
  note?: string;
}

/** The first cell of each kind that holds a quote, by its offset in the text. */
interface Findings {
  enclosed?: number;
  /** Enclosed, with a line break inside. */
  spanning?: number;
  /** Enclosed, with a whole line inside. */
  swallowing?: number;
  /** Enclosed, with an escaped quote inside, or a delimiter on its one line. Only a writer of CSV makes that. */
  escaped?: number;
  /** Enclosed, with no comma: a spreadsheet that writes tabs would have left it bare. */
  needless?: number;
  /** Not enclosed. */
  stray?: number;
  /** A stray that opens with a quote which nothing later could close. */
  unclosed?: number;
}

function survey(csv: CsvText): Findings {
  const found: Findings = {};
  const neverClosed = new RegExp(` *"(?!${upToClosingQuote('many lines')})`, 'y');
  for (const { 1: inner, index } of csv.text.matchAll(quotedCells(csv, 'many lines'))) {
    if (inner === undefined) {
      found.stray ??= index;
      neverClosed.lastIndex = index;
      if (found.unclosed === undefined && neverClosed.test(csv.text)) found.unclosed = index;
      continue;
    }
    const breaks = lineBreaksIn(inner);
    found.enclosed ??= index;
    if (breaks > 0) found.spanning ??= index;
    if (breaks > 1) found.swallowing ??= index;
    if (inner.includes('"') || (breaks === 0 && inner.includes(csv.delimiter))) found.escaped ??= index;
    if (inner !== '' && !inner.includes(',')) found.needless ??= index;
  }
  return found;
}

const isWhole = (records: CsvRecord[]): boolean =>
  records.every((record) => widthOf(record) === 0 || record.fields.length === records[0].fields.length);

const lineOf = (csv: CsvText, offset: number): number => csv.line + lineBreaksIn(csv.text.slice(0, offset));

/** How far quotes can reach if each line is to be a whole row. A file that was edited by hand has both kinds of quote. */
function reachOfWholeLines(csv: CsvText): Reach | undefined {
  return (['nowhere', 'one line'] as const).find((reach) => {
    const cells = quotedCells(csv, reach);
    let width: number | undefined;
    for (const [line] of csv.text.matchAll(/[^\r\n]+/g)) {
      const fields = line.replace(cells, '"').split(csv.delimiter);
      width ??= fields.length;
      if (fields.length !== width && fields.some((field) => field.trim())) return false;
    }
    return true;
  });
}

const splitLiterally = (csv: CsvText, reach: Reach = 'nowhere'): QuotedRecords => ({
  records: splitRecords(csv, reach),
  quotes: 'literal',
});

/** A reading is valid if it gives every row as many cells as the header. Where both are, one must be far likelier. */
function chooseReading(csv: CsvText, standard: QuotedRecords, found: Findings, option: string): QuotedRecords {
  const { enclosed, spanning, swallowing, escaped, needless, stray } = found;
  const width = standard.records[0].fields.length;
  const isTabs = csv.delimiter === '\t';
  if (width === 1 || (!isTabs && spanning === undefined)) return standard;
  const reach = reachOfWholeLines(csv);
  if (reach === undefined) return standard;
  const literal = splitLiterally(csv, reach);
  if (!isWhole(standard.records) || enclosed === undefined) return literal;
  if (lineOf(csv, enclosed) === csv.line) return standard;
  if (isTabs && stray !== undefined) return literal;

  const line = lineOf(csv, spanning ?? needless ?? enclosed);
  const undecided = (readings: string): InputError =>
    new InputError(`${readings}. Choose how to read quotes (${option} enclose or literal)`, { file: csv.file, line });
  if (spanning === undefined) {
    if (escaped !== undefined) return standard;
    // Excel encloses the cells that hold a comma, all of them and no others.
    if (needless === undefined && !csv.text.replace(quotedCells(csv, 'one line'), '').includes(',')) return standard;
    throw undecided('the quotes could enclose the cell, or be part of its text');
  }
  const readings = 'could open a cell of several lines, or be part of the text of one row';
  // A cell seldom holds tabs, let alone a whole row of them. Two lines with one comma are common.
  if (isTabs && swallowing !== undefined && escaped === undefined) {
    return { ...literal, note: `The quote on line ${line} ${readings}. It is read as text (${option} literal)` };
  }
  if (swallowing === undefined && (escaped !== undefined || (!isTabs && width === 2))) {
    return { ...standard, note: `The quote on line ${line} ${readings}. It opens a cell (${option} enclose)` };
  }
  throw undecided(`a quote ${readings}`);
}

/**
 * Splits a table, from its header on. Many programs write tabs, and some commas, with no quoting at all, so a quote may
 * enclose a cell or be part of one.
 */
export function splitByQuotes(csv: CsvText, { quotes, optionPrefix = '--' }: TableFile): QuotedRecords {
  if (quotes === 'literal') return splitLiterally(csv, reachOfWholeLines(csv));
  const { file, text, delimiter } = csv;
  const standard: QuotedRecords = { records: splitRecords(csv, 'many lines'), quotes: 'enclose' };
  if (!text.includes('"')) return standard;
  const option = `${optionPrefix}quotes`;
  const found = survey(csv);
  const chosen = quotes ? standard : chooseReading(csv, standard, found, option);
  if (found.unclosed === undefined) return chosen;

  const line = lineOf(csv, found.unclosed);
  const isInLastRow = !/[\r\n]/.test(text.slice(found.unclosed).trimEnd());
  const looksCut = isInLastRow && !(delimiter === '\t' && /[\r\n]$/.test(text));
  if (quotes || looksCut || chosen.records[0].fields.length === 1 || !isWhole(chosen.records)) {
    const cause = `a quote is never closed. Unless the file is truncated, read quotes as text (${option} literal)`;
    throw new InputError(cause, { file, line });
  }
  return { note: `The quote on line ${line} is never closed, and is read as text`, ...chosen };
}
