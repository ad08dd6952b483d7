import type { Data, Pair } from '../../core/checks/documents';
import type { IndicatorRuns } from '../../core/checks/indicators';
import type { ComparisonOf } from '../../core/checks/leads';
import type { Violation, ViolationView } from '../../core/checks/result';
import { Cache, cacheKey } from '../files/cache';
import { hashOf } from '../files/files';
import { bytesView } from '../store/views';
import type { CheckContext } from './check';

/** What there is to look at for one input. */
export interface Shown {
  /** The program's output for the input. */
  output?: Data;
  /** What it was compared with. */
  other?: { title: string; output?: Data; input?: Data };
  indicators?: IndicatorRuns[];
}

type Exhibit = Omit<ViolationView, keyof Violation>;

export const evidenceCache = (): Cache => new Cache('violations');

export const dataView = (data?: Data): ViolationView['output'] => data && bytesView(data.read(), data.language);

/** Nothing is saved where the corpus itself holds all that there is to see. */
export function saveExhibit(context: CheckContext, pair: Pair, shown: Shown): string | undefined {
  const { input } = pair;
  const { output, other, indicators } = shown;
  if (output && output === pair.output && !other && !indicators) return undefined;
  // By what it shows, so that no later run can put its own outputs under an earlier result.
  const parts = [input, output, other?.output, other?.input].map(
    (data) => data && [hashOf(data.read()), data.language],
  );
  const key = cacheKey(parts, other?.title, indicators);
  const comparison = other && {
    title: other.title,
    output: dataView(other.output) ?? bytesView(Buffer.of()),
    input: dataView(other.input),
  };
  context.evidence.set(key, {
    input: dataView(input),
    output: dataView(output),
    comparison,
    indicators,
  } satisfies Exhibit);
  return key;
}

export const exhibitOf = ({ exhibit }: Violation): Exhibit | undefined =>
  exhibit === undefined ? undefined : evidenceCache().get(exhibit);

export const comparisonOf: ComparisonOf = (violation) => exhibitOf(violation)?.comparison;
