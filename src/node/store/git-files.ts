import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../../core/base/errors';
import { errorCode, fileError } from '../files/files';
import { EXECUTIONS_FILE, JOURNAL_NAME, PRIVATE_FOLDER, REVIEWS_FOLDER } from './layout';

/** A verdict holds the hashes of what was seen, so git must leave line endings alone. */
const KEEP_LINE_ENDINGS = 'files/* -text';
/** Two branches that each add to one log then merge with no conflict. */
const MERGE_LOGS = '*.jsonl merge=union';

/** These ignore themselves, but for the moment in which they are being deleted. */
const IGNORED = [`/${JOURNAL_NAME}*/`, '/.import-*/'];

const contentsOf = (file: string): string => (existsSync(file) ? readFileSync(file, 'utf8') : '');

function hasLine(text: string, line: string): boolean {
  const [pattern, ...attributes] = line.split(' ');
  return text.split('\n').some((written) => {
    const [first, ...rest] = written.trim().split(/\s+/);
    return first === pattern && attributes.every((attribute) => rest.includes(attribute));
  });
}

/** Appends those of the lines that a file lacks. What the user wrote there stays as it is. */
function addLines(file: string, lines: readonly string[]): void {
  try {
    const text = contentsOf(file);
    const lacking = lines.filter((line) => !hasLine(text, line));
    if (lacking.length === 0) return;
    const end = text.includes('\r\n') ? '\r\n' : '\n';
    appendFileSync(file, (text === '' || text.endsWith('\n') ? '' : end) + lacking.join(end) + end);
  } catch (error) {
    throw fileError(error, 'write', { file });
  }
}

const attributesIn = (folder: string): string => path.join(folder, '.gitattributes');

export const addGitAttributes = (corpus: string): void =>
  addLines(attributesIn(corpus), [KEEP_LINE_ENDINGS, `${REVIEWS_FOLDER}/${MERGE_LOGS}`]);

/** Whether a capture or an import has written to this folder. Nothing else adds this line. */
export const hasOurAttributes = (corpus: string): boolean =>
  hasLine(contentsOf(attributesIn(corpus)), KEEP_LINE_ENDINGS);

/** Makes a folder of which git sees nothing. */
export function makeIgnoredFolder(folder: string): void {
  mkdirSync(folder, { recursive: true });
  addLines(path.join(folder, '.gitignore'), ['*']);
}

/** Must come before any file that holds a credential. */
export function makePrivateFolder(corpus: string): void {
  makeIgnoredFolder(path.join(corpus, PRIVATE_FOLDER));
  addLines(path.join(corpus, '.gitignore'), IGNORED);
}

function isInRepository(folder: string): boolean {
  const above = path.dirname(folder);
  return existsSync(path.join(folder, '.git')) || (above !== folder && isInRepository(above));
}

/** For a folder of logs that was just written to, since a script's corpus has met no capture or import. */
export function mergeLogsByUnion(reviews: string): void {
  const folder = path.resolve(reviews);
  const above = path.dirname(folder);
  try {
    if (path.basename(folder) === REVIEWS_FOLDER && readdirSync(above).some((name) => EXECUTIONS_FILE.test(name)))
      addLines(attributesIn(above), [`${REVIEWS_FOLDER}/${MERGE_LOGS}`]);
    else if (isInRepository(folder)) addLines(attributesIn(folder), [MERGE_LOGS]);
  } catch (error) {
    // The verdict is saved, and at worst git will ask for a merge by hand.
    if (!(error instanceof InputError) && !errorCode(error)) throw error;
  }
}
