import { realpathSync } from 'node:fs';
import path from 'node:path';
import { memoize } from '../../core/base/collections';
import { detailsOf } from '../../core/checks/behaviour-outcome';
import { pairOf } from '../../core/checks/documents';
import {
  withoutContent,
  type CheckResult,
  type LastRun,
  type Violation,
  type ViolationView,
} from '../../core/checks/result';
import type { Corpus } from '../../core/corpus/corpus';
import { contentKey, seenOf } from '../../core/review/log/seen';
import type { CheckSettings } from '../../core/settings/checks';
import { screenOf } from '../credentials/screen';
import { Cache, cacheFolder, cacheKey } from '../files/cache';
import { folderStamp } from '../files/files';
import { EXECUTIONS_FILE, NOTE_FILE } from '../store/layout';
import { testedSets } from '../store/set-files';
import type { CheckContext } from './check';
import type { CheckedCorpus, CorpusPlace } from './commands';
import { dataView, evidenceCache, exhibitOf } from './evidence';

const NEWS = 'check-news';

/**
 * Writes a file that an editor watches, to learn of results from any process, and gives its path. A result's own file
 * would not do, since reading that touches it too.
 */
export function touchNewsFile(corpus: string): string {
  const key = cacheKey(realpathSync.native(corpus));
  new Cache(NEWS).set(key, true);
  return path.join(cacheFolder(), NEWS, key);
}

interface SavedResult {
  result: CheckResult;
  /** For each violation, what its execution held at the time. */
  contents: (string | undefined)[];
  /** The `executionsStamp` of the time. */
  stamp: string;
}

/** Where the cache cannot be written, an earlier result would otherwise be taken for the last. */
const savedHere = memoize<Corpus, Map<string, SavedResult>>(() => new Map());

const resultKey = ({ folder, settings }: CorpusPlace, check: CheckSettings): string =>
  cacheKey(realpathSync.native(folder), check, settings.masks);

/** Differs after any capture or import, and once the program is to be run in another way. */
export const executionsStamp = async ({ folder, settings }: CorpusPlace): Promise<string> =>
  cacheKey(await folderStamp(folder, (name) => EXECUTIONS_FILE.test(name) || NOTE_FILE.test(name)), settings.capture);

function contentOf({ indexOf, executions }: Corpus, id: string): string | undefined {
  const index = indexOf.get(id);
  return index === undefined ? undefined : contentKey(seenOf(executions[index]));
}

export function saveResult(context: CheckContext, check: CheckSettings, result: CheckResult, stamp: string): void {
  const saved = { result, stamp, contents: result.violations.map(({ id }) => contentOf(context.corpus, id)) };
  context.evidence.set(resultKey(context, check), saved);
  savedHere(context.corpus).set(resultKey(context, check), saved);
  touchNewsFile(context.folder);
}

function savedResult(place: CheckedCorpus, check: CheckSettings): SavedResult | undefined {
  const key = resultKey(place, check);
  const [own, cached] = [savedHere(place.corpus).get(key), evidenceCache().get<SavedResult>(key)];
  return !own || (cached && cached.result.endedAt > own.result.endedAt) ? cached : own;
}

/** One whose execution has changed since the run is marked. */
function violationAt(corpus: Corpus, { result, contents }: SavedResult, position: number): Violation {
  const violation = result.violations[position];
  return contents[position] === contentOf(corpus, violation.id) ? violation : { ...violation, outdatesCapture: true };
}

const resultIn = (corpus: Corpus, saved: SavedResult): CheckResult => ({
  ...saved.result,
  violations: saved.contents.map((_, position) => violationAt(corpus, saved, position)),
});

/** The last result of a check as it is now defined, for its violations. Whatever shows its status takes `lastRun`. */
export function lastResult(place: CheckedCorpus, check: CheckSettings): CheckResult | undefined {
  const saved = savedResult(place, check);
  return saved && resultIn(place.corpus, saved);
}

/** That result, and why it is known not to stand any more. */
export async function lastRun(place: CheckedCorpus, check: CheckSettings): Promise<LastRun> {
  const saved = savedResult(place, check);
  if (!saved) return {};
  const last = resultIn(place.corpus, saved);
  if (saved.stamp !== (await executionsStamp(place)))
    return { last, outdated: 'The corpus has changed since this run.' };
  const then = detailsOf(last)?.setsStamp;
  if (check.kind !== 'behaviour' || then === undefined) return { last };
  // A set that cannot be read has changed too. The next run says what is wrong with it.
  const now = await testedSets(place.folder, check).catch(() => undefined);
  return now?.stamp === then ? { last } : { last, outdated: 'Its sets have changed since this run.' };
}

/** One violation from that result, with all that there is to look at. */
export function lastViolation(place: CheckedCorpus, check: CheckSettings, id: string): ViolationView | undefined {
  const { corpus } = place;
  const saved = savedResult(place, check);
  const position = saved?.result.violations.findIndex((violation) => violation.id === id) ?? -1;
  if (position < 0) return undefined;
  const violation = violationAt(corpus, saved!, position);
  if (violation.exhibit !== undefined || violation.outdatesCapture) return { ...violation, ...exhibitOf(violation) };
  const { input, output } = pairOf(corpus.executions[corpus.indexOf.get(id)!]);
  return { ...violation, input: dataView(input), output: dataView(output) };
}

const MESSAGES_LEFT_OUT = 'The messages are left out, since they would quote an execution that holds a credential.';

/** A result as it may be kept or passed on. A message is cut short, so it can hold a part of a credential that no rule knows. */
export function shareable(
  { corpus, settings }: CheckedCorpus,
  result: CheckResult,
  includeContent = false,
): CheckResult {
  const screen = screenOf(settings);
  if (!includeContent) return screen.blankAll(withoutContent(result));
  const { violations, errors = [], undecided = [], notes = [] } = result;
  const quotesPrivate = [...violations, ...errors, ...undecided].some(({ id }) => {
    const index = corpus.indexOf.get(id);
    return index !== undefined && screen.isPrivate(corpus.executions[index]);
  });
  return screen.blankAll(quotesPrivate ? withoutContent({ ...result, notes: [...notes, MESSAGES_LEFT_OUT] }) : result);
}
