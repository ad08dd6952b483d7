import type { Side } from '../../../core/corpus/corpus';
import { InputError } from '../../../core/errors';
import { regionName } from '../../../core/format';
import { regionKey, verdictView } from '../../../core/review/verdict';
import { estimateHistory } from '../../../core/risk/history';
import { overviewOf } from '../../../core/risk/overview';
import { rankRegions, type Region } from '../../../core/risk/regions';
import type { HistoryPoint } from '../../../core/views/dashboard';
import type { ExecutionView, VerdictView } from '../../../core/views/execution';
import type { Overview, RegionMembers } from '../../../core/views/overview';
import { executionView } from '../content-view';
import type { Engine } from '../engine';
import { sideOf } from '../find-execution';

export const regionsOf = ({ reviewed, strategyInUse }: Engine): Region[] => rankRegions(reviewed, strategyInUse);

export function regionWith(engine: Engine, symptoms: readonly string[]): Region {
  const region = regionsOf(engine).find(
    (candidate) => regionKey(candidate.symptoms) === regionKey(symptoms.toSorted()),
  );
  if (!region) throw new InputError(`no region has the symptoms "${regionName(symptoms)}"`);
  return region;
}

export const corpusApi = {
  overview: (engine: Engine): Overview => ({
    ...overviewOf(engine.reviewed, engine.strategyInUse),
    warnings: engine.warnings,
    stamp: engine.stamp,
  }),

  regionMembers: (engine: Engine, { symptoms }: { symptoms: readonly string[] }): RegionMembers =>
    regionWith(engine, symptoms).members(),

  /** Newest first. */
  verdicts: ({ corpus, reviewed }: Engine): VerdictView[] =>
    reviewed.state
      .findings()
      .map((verdict) => verdictView(corpus.executions[verdict.index].id, verdict))
      .reverse(),

  execution: ({ reviewed }: Engine, { id }: { id: string }): ExecutionView => executionView(reviewed, id),

  /** The whole of an input or output, to open in an editor. */
  content(
    { corpus }: Engine,
    { id, side }: { id: string; side: Side },
  ): { bytes: Uint8Array; language?: string; file?: string } {
    const content = sideOf(corpus, id, side);
    // A copy, since a small Buffer shares its memory with others and all of that would travel.
    return { bytes: new Uint8Array(content.read()), language: content.language, file: content.file };
  },

  history: ({ reviewed, strategyInUse }: Engine): HistoryPoint[] => estimateHistory(reviewed, strategyInUse),
};
