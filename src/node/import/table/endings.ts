// Tables say in many words how a run ended. No row that says that it crashed may pass for a normal one unsaid.
import { InputError } from '../../../core/base/errors';
import { plural, quoteSome } from '../../../core/base/format';
import type { ExecutionRecord } from '../../../core/corpus/record';
import type { Row } from '.';
import { isBlank } from './cells';
import type { MappedTable } from './columns';
import type { Notes } from './draft';
import { foldName } from './table';

/** How spreadsheets and data frames say that there was no signal or no failure. */
export const NOTHING = /^(false|no|none|null|nan|n\/?a|-|0(\.0)?)$/i;

const NORMAL =
  /^(ok(ay)?|fine|good|clean( exit)?|normal( exit)?|success(ful)?|succeeded|pass(ed)?|done|finished|completed?|exit(ed)?( normally| 0)?|nil|(no|not|did not)[ _-](signal|crash(ed)?|error))$/i;
const TIME_OUT = /^(timed?[ _-]?out|hang|hung)$/i;
const SIGNAL_NAME = /\bSIG(?!N)[A-Z][A-Z\d+-]+\b|^(ABRT|ALRM|BUS|FPE|HUP|ILL|INT|KILL|PIPE|QUIT|SEGV|TERM|TRAP|XCPU)$/;
/** What shells, fuzzers and people write for a signal. */
const CRASH_WORDS =
  /\b(sig(abrt|alrm|bus|fpe|hup|ill|int|kill|pipe|quit|segv|sys|term|trap|xcpu)|segv|abrt|seg ?fault(ed)?|segmentation (fault|violation)|abort(ed)?|killed|terminated|crash(ed)?|core dumped|bus error|floating.point exception|illegal instruction|broken pipe|oom|out of memory|panic(ked)?|signal \d+)\b/i;
/** The signals that usually end a program. Those below 4 are as likely to be a rating or a direction. */
const FATAL_NUMBERS = new Set([4, 6, 7, 8, 9, 11, 13, 14, 15, 24]);

export const saysNormal = (word: string): boolean => NOTHING.test(word) || NORMAL.test(word);

export const saysCrash = (word: string): boolean =>
  !saysNormal(word) && (TIME_OUT.test(word) || SIGNAL_NAME.test(word) || CRASH_WORDS.test(word.replaceAll('_', ' ')));

/** Python negates a signal's number, and a shell adds 128. */
export const isFatalNumber = (word: string): boolean => FATAL_NUMBERS.has(Math.abs(Number(word)) % 128);

/** What a cell of the column of signals says. */
export function endingOf(word?: string): Pick<ExecutionRecord, 'signal' | 'timedOut'> {
  if (word === undefined || saysNormal(word)) return {};
  return TIME_OUT.test(word) ? { timedOut: true } : { signal: word };
}

const wordAt = ({ cells }: Row, column: string): string =>
  isBlank(cells[column]) || typeof cells[column] === 'object' ? '' : String(cells[column]).trim();

const distinct = (words: readonly string[]): string[] => [...new Set(words)];

/** A word that is neither a crash nor a normal ending could be either, so the user decides. */
export function settleSignalWords({ rows, roles, chosen }: MappedTable, notes: Notes): void {
  const [column] = roles.signal ?? [];
  if (column === undefined) return;
  const isUnclear = (word: string): boolean =>
    word !== '' && !saysNormal(word) && !saysCrash(word) && !/^-?\d+(\.0)?$/.test(word);
  const unclear = rows.filter((row) => isUnclear(wordAt(row, column)));
  if (unclear.length === 0) return;
  const words = quoteSome(distinct(unclear.map((row) => wordAt(row, column))), 5);
  if (chosen.signal) return notes.add(`Taken as crashes (${plural(unclear.length, 'row')}): "${column}" says ${words}`);
  throw new InputError(
    `the column "${column}" names crashes, and also says ${words}. If those are crashes too, choose it as the column ` +
      `of signals (--column signal=NAME). If not, empty those cells, or choose no such column (--column signal=)`,
    unclear[0].place,
  );
}

/** Whether a cell of a column that is not used may say that the run crashed. */
function hintsAtCrash(column: string): (word: string) => boolean {
  const name = foldName(column);
  if (/signal$|^(is|has)?(crash(ed)?|killed)$|^returncode$/.test(name)) {
    // An HTTP status is no exit code.
    return (word) => word !== '' && !saysNormal(word) && !/^[2-5]\d\d(\.0)?$/.test(word);
  }
  // A longer text may only speak of a crash.
  const isStatus = /status|state|result|outcome|ending|exit|error|reason|termination/.test(name);
  return (word) => isStatus && word.length <= 40 && saysCrash(word);
}

/** `normal` are the rows that were imported as normal runs. */
export function noteUnusedEndings(unused: readonly string[], normal: readonly Row[], notes: Notes): void {
  for (const column of unused) {
    const words = normal.map((row) => wordAt(row, column)).filter(hintsAtCrash(column));
    if (words.length === 0) continue;
    notes.add(
      `Taken as normal runs (${plural(words.length, 'row')}), though "${column}" says ${quoteSome(distinct(words), 5)}. ` +
        'If those are crashes, choose it as the column of signals (--column signal=NAME)',
    );
  }
}
