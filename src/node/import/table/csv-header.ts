import { InputError } from '../../../core/base/errors';
import { fitsWidth, LINE_BREAK, splitRecords, widthOf, type CsvRecord } from './csv-records';
import { foldName, type ExpectedNames, type TableFile } from './table';

const DELIMITERS = [',', ';', '\t', '|'];
/** How far down the header is looked for. As many rows again show the table's shape. */
export const HEADER_SEARCH_ROWS = 30;
const SAMPLE_LENGTH = 1 << 17;

/** One row, as one delimiter splits it. */
export interface Header extends CsvRecord {
  delimiter: string;
  width: number;
  /** How many of its cells are expected names, and how many of those the user gave. */
  known: number;
  chosen: number;
  /** The share of the rows below that have as many cells. It is 0 for a single cell, or a caption. */
  fit: number;
  /** Nothing stands directly above it. */
  startsBlock: boolean;
}

/** Such as "Saved by:,someone", or a comment that is not itself a column's name. */
const isCaption = ({ fields: [first, second = ''] }: CsvRecord): boolean =>
  /^#+ \S+ /.test(first) || (/:\s*$/.test(first) && !/:\s*$/.test(second));

/** The text from one of its lines on. */
export function fromLine(text: string, line: number): string {
  const breaks = text.matchAll(LINE_BREAK);
  let start = 0;
  for (let passed = 1; passed < line; passed++) {
    const found = breaks.next().value;
    if (!found) return '';
    start = found.index + found[0].length;
  }
  return text.slice(start);
}

/** From the top down. */
function candidatesFrom(line: number, text: string, { file, quotes }: TableFile, expected: ExpectedNames): Header[] {
  const setOf = (names: readonly string[]): Set<string> => new Set(names.map(foldName).filter(Boolean));
  const chosen = setOf(expected.chosen ?? []);
  const known = setOf([...expected.usual, ...chosen]);
  const sample = fromLine(text, line).slice(0, SAMPLE_LENGTH);
  const reach = quotes === 'literal' ? 'one line' : 'many lines';
  return DELIMITERS.flatMap((delimiter) => {
    const all = splitRecords({ file, text: sample, line, delimiter }, reach);
    const filled = all.filter((record) => widthOf(record) > 0).slice(0, 2 * HEADER_SEARCH_ROWS);
    return filled.slice(0, HEADER_SEARCH_ROWS).map((record, i): Header => {
      const width = widthOf(record);
      const names = [...setOf(record.fields)];
      const below = width > 1 && !isCaption(record) ? filled.slice(i + 1) : [];
      return {
        ...record,
        delimiter,
        width,
        known: names.filter((name) => known.has(name)).length,
        chosen: names.filter((name) => chosen.has(name)).length,
        fit: below.filter((row) => fitsWidth(row, width)).length / (below.length || 1),
        startsBlock: i === 0 || record.blankLines > 0 || all[all.indexOf(record) - 1] !== filled[i - 1],
      };
    });
  }).sort((a, b) => a.line - b.line);
}

/** By the names that it holds. Of equals, the first with several cells, under the delimiter that fits best. */
const likeliest = (candidates: Header[]): Header | undefined =>
  candidates.toSorted(
    (a, b) =>
      b.chosen - a.chosen ||
      b.known - a.known ||
      Number(b.width > 1) - Number(a.width > 1) ||
      a.line - b.line ||
      b.fit - a.fit,
  )[0];

const hasShape = ({ fit }: Header): boolean => fit >= 0.5;

/**
 * The header is the first row that has the table's shape, and the rows above it are titles. Data can hold any word, so
 * expected names win only in a row that is set apart from that one. Where the two disagree, the user is asked.
 */
export function findHeader(text: string, source: TableFile, expected: ExpectedNames): Header {
  const { file, headerRow, optionPrefix = '--' } = source;
  const candidates = candidatesFrom(headerRow || 1, text, source, expected);
  const bestOn = (line?: number): Header | undefined => likeliest(candidates.filter((one) => one.line === line));
  if (headerRow || candidates.length === 0) {
    const header = bestOn(headerRow);
    if (header) return header;
    const advice = `Choose the header row (${optionPrefix}header-row LINE)`;
    throw new InputError(headerRow ? `has no column names on line ${headerRow}. ${advice}` : 'is empty', { file });
  }
  const first = bestOn(candidates[0].line)!;
  if (headerRow === 0) return first;

  const undecided = (upper: Header, lower: Header): InputError =>
    new InputError(
      `the column names could be on line ${upper.line} or on line ${lower.line}. Choose the header row (${optionPrefix}header-row ${upper.line} or ${lower.line})`,
      { file },
    );
  const shapedLine = candidates.find(hasShape)?.line;
  const shaped = likeliest(candidates.filter((one) => one.line === shapedLine && hasShape(one)));
  const named = likeliest(candidates.filter(({ known, chosen }) => known > 1 || chosen > 0));
  if (!shaped) return named ?? likeliest(candidates.filter(({ startsBlock }) => startsBlock))!;
  if (!named) {
    // A lone "Output" is a title, or else heads one column whose texts hold commas.
    if (first.known > shaped.known && !shaped.startsBlock) throw undecided(first, shaped);
    return shaped;
  }
  if (named.line <= shaped.line) return named;
  if (shaped.chosen > 0 || !hasShape(named)) return shaped;
  const isApart = named.startsBlock || named.delimiter !== shaped.delimiter || named.width !== shaped.width;
  if (isApart || named.chosen > 1) return named;
  throw undecided(shaped, named);
}
