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
import type { CorpusPlace } from './commands';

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
  const key = cacheKey(realpathSync(context.folder), checkName, id);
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

export function violationView(corpus: Corpus, violation: Violation): ViolationView {
  const { id, exhibit, outdatesCapture } = violation;
  if (exhibit !== undefined || outdatesCapture) return { ...violation, ...exhibitOf(violation) };
  const { input, output } = pairOf(corpus.executions[corpus.indexOf.get(id)!]);
  return { ...violation, input: view(input), output: view(output) };
}

export const comparisonOf: ComparisonOf = (violation) => exhibitOf(violation)?.comparison;

const resultKey = ({ folder, settings }: CorpusPlace, check: CheckSettings): string =>
  cacheKey(realpathSync(folder), check, settings.masks);

function contentOf({ indexOf, executions }: Corpus, id: string): string | undefined {
  const index = indexOf.get(id);
  return index === undefined ? undefined : contentKey(seenOf(executions[index]));
}

export function saveResult(context: CheckContext, check: CheckSettings, result: CheckResult): void {
  const contents = result.violations.map(({ id }) => contentOf(context.corpus, id));
  context.evidence.set(resultKey(context, check), { result, contents } satisfies SavedResult);
}

/** The last result of a check as it is now defined. Violations whose execution has since changed are marked. */
export function lastResult(place: CorpusPlace & { corpus: Corpus }, check: CheckSettings): CheckResult | undefined {
  const saved = evidenceCache().get<SavedResult>(resultKey(place, check));
  const violations = saved?.result.violations.map((violation, i) =>
    saved.contents[i] === contentOf(place.corpus, violation.id) ? violation : { ...violation, outdatesCapture: true },
  );
  return saved && { ...saved.result, violations: violations! };
}
