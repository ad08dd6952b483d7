import { realpathSync } from 'node:fs';
import type { ComparisonOf } from '../../core/checks/leads';
import type { CheckResult, Violation, ViolationView } from '../../core/checks/result';
import type { CheckSettings } from '../../core/checks/settings';
import { pairOf, type Data, type Pair } from '../../core/checks/subject';
import type { IndicatorRuns } from '../../core/checks/training/indicators';
import type { Corpus } from '../../core/corpus/corpus';
import { contentKey, seenOf } from '../../core/review/seen';
import { Cache, cacheKey } from '../cache';
import { bytesView } from '../engine/content-view';
import type { CheckContext } from './check';
import type { CheckedCorpus, CorpusPlace } from './commands';

/** What there is to look at for one input. */
export interface Shown {
  /** The program's output for the input. */
  output?: Data;
  /** What it was compared with. */
  other?: { title: string; output?: Data; input?: Data };
  indicators?: IndicatorRuns[];
}

type Exhibit = Omit<ViolationView, keyof Violation>;

interface SavedResult {
  result: CheckResult;
  /** For each violation, what its execution held at the time. */
  contents: (string | undefined)[];
}

export const evidenceCache = (): Cache => new Cache('violations');

const view = (data?: Data): ViolationView['output'] => data && bytesView(data.read(), data.language);

/** Nothing is saved where the corpus itself holds all that there is to see. */
export function saveExhibit(context: CheckContext, checkName: string, pair: Pair, shown: Shown): string | undefined {
  const { id, input } = pair;
  const { output, other, indicators } = shown;
  if (output && output === pair.output && !other && !indicators) return undefined;
  const key = cacheKey(realpathSync.native(context.folder), checkName, id);
  const comparison = other && {
    title: other.title,
    output: view(other.output) ?? bytesView(Buffer.of()),
    input: view(other.input),
  };
  context.evidence.set(key, { input: view(input), output: view(output), comparison, indicators } satisfies Exhibit);
  return key;
}

const exhibitOf = ({ exhibit }: Violation): Exhibit | undefined =>
  exhibit === undefined ? undefined : evidenceCache().get(exhibit);

export const comparisonOf: ComparisonOf = (violation) => exhibitOf(violation)?.comparison;

const resultKey = ({ folder, settings }: CorpusPlace, check: CheckSettings): string =>
  cacheKey(realpathSync.native(folder), check, settings.masks);

function contentOf({ indexOf, executions }: Corpus, id: string): string | undefined {
  const index = indexOf.get(id);
  return index === undefined ? undefined : contentKey(seenOf(executions[index]));
}

export function saveResult(context: CheckContext, check: CheckSettings, result: CheckResult): void {
  const contents = result.violations.map(({ id }) => contentOf(context.corpus, id));
  context.evidence.set(resultKey(context, check), { result, contents } satisfies SavedResult);
}

const savedResult = (place: CorpusPlace, check: CheckSettings): SavedResult | undefined =>
  evidenceCache().get(resultKey(place, check));

/** One whose execution has changed since the run is marked. */
function violationAt(corpus: Corpus, { result, contents }: SavedResult, position: number): Violation {
  const violation = result.violations[position];
  return contents[position] === contentOf(corpus, violation.id) ? violation : { ...violation, outdatesCapture: true };
}

/** The last result of a check as it is now defined. */
export function lastResult(place: CheckedCorpus, check: CheckSettings): CheckResult | undefined {
  const saved = savedResult(place, check);
  return saved && { ...saved.result, violations: saved.contents.map((_, i) => violationAt(place.corpus, saved, i)) };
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
  return { ...violation, input: view(input), output: view(output) };
}
