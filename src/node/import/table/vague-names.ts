import type { Role } from '../../../protocol/import';
import type { Table } from '.';
import { isBlank, numberOf } from './cells';
import { isFatalNumber, saysCrash, saysNormal } from './endings';
import { findColumn, foldName } from './table';

interface VagueName {
  /** Folded. */
  names: RegExp;
  /** Given the cells that are not blank. */
  holds(cells: string[], table: Table): boolean;
}

const isNumber = (cell: string): boolean => !Number.isNaN(numberOf(cell));
const isInteger = (cell: string): boolean => /^-?\d+(\.0)?$/.test(cell);
const has = ({ columns }: Table, ...names: string[]): boolean => findColumn(columns, names) !== undefined;

/** Such a column holds what a model gave, and then "answer" holds what it should have given. */
const isModelAnswer = (name: string): boolean =>
  /^(y?preds?|predicted.*)$|(predictions?|generations?|.(answer|output|response|completion)s?)$/.test(name) &&
  !/^(expected|gold|reference|correct|true|target|ideal|groundtruth)/.test(name);

/** A VS Code language id is in lower case, and "go" is the only one that looks like the code of a human language. */
const LANGUAGE_ID: VagueName = {
  names: /language$/,
  holds: (cells) => cells.some((cell) => /^(go|(?![a-z]{2}(-|$))[a-z][a-z\d+#-]*)$/.test(cell)),
};

/** Names that other tables use for something else, and what must be so for them to be taken unaided. */
const VAGUE_NAMES: Partial<Record<Role, VagueName[]>> = {
  input: [
    {
      names: /^(document|content|sequence|inputs|prompts|questions|queries)$/,
      holds: (cells) => !cells.every(isInteger),
    },
    // Were it taken, every row would have the same input.
    { names: /./, holds: (cells) => cells.length > 0 },
  ],
  output: [{ names: /^answers?$/, holds: (_, { columns }) => !columns.map(foldName).some(isModelAnswer) }],
  'input-language': [LANGUAGE_ID],
  'output-language': [LANGUAGE_ID],
  coverage: [{ names: /^coverage$/, holds: (cells) => cells.some((cell) => /\.[a-z]|[a-z][/\\]\w\w/i.test(cell)) }],
  profile: [
    {
      names: /^profile$/,
      holds: (cells) => cells.some((cell) => /^\{[^]*:\s*\d+\s*\}$/.test(cell) && !/:\s*["'[{]/.test(cell)),
    },
  ],
  // It is money, except in a corpus's own lines.
  cost: [{ names: /^cost$/, holds: (_, { columns }) => columns.includes('outputText') }],
  'exit-code': [
    {
      names: /^returncode$/,
      // An HTTP status would make a crash of every row.
      holds: (cells) => cells.every(isInteger) && !cells.every((cell) => /^[2-5]\d\d(\.0)?$/.test(cell)),
    },
  ],
  signal: [
    {
      names: /^signal$/,
      holds(cells, table) {
        const said = cells.filter((cell) => !saysNormal(cell));
        const hasExitCodes = has(table, 'exit code', 'exit status', 'return code');
        return said.some((cell) => saysCrash(cell) || (isInteger(cell) && hasExitCodes)) || said.every(isFatalNumber);
      },
    },
  ],
  // In a table of statistics it is a standard error.
  stderr: [{ names: /^stderr$/, holds: (cells) => cells.length === 0 || !cells.every(isNumber) }],
  confidence: [
    {
      names: /^score$/,
      holds: (cells) => cells.every((cell) => numberOf(cell) >= 0 && numberOf(cell) <= 1),
    },
  ],
  embedding: [{ names: /./, holds: (cells) => cells.some((cell) => /^([a-z]+\()?[\s[(]*[-+]?\.?\d/.test(cell)) }],
};

/** Whether a column whose name is one of a role's can be taken for it without being chosen. */
export function suitsRole(table: Table, role: Role, column: string): boolean {
  const rules = VAGUE_NAMES[role]?.filter(({ names }) => names.test(foldName(column))) ?? [];
  if (rules.length === 0) return true;
  // Laying out a JSON value would be slow, and tell no more.
  const cells = table.rows.flatMap((row) =>
    isBlank(row.cells[column]) ? [] : (row.written?.get(column) ?? String(row.cells[column])).trim(),
  );
  return rules.every(({ holds }) => holds(cells, table));
}
