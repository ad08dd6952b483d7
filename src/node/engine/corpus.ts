import path from 'node:path';
import { corpusTree } from '../../core/analysis/tree/corpus-tree';
import { InputError } from '../../core/base/errors';
import { regionKey, regionName } from '../../core/base/format';
import type { Side } from '../../core/corpus/corpus';
import { maskerOf } from '../../core/corpus/masks';
import type { ExecutionView, VerdictView } from '../../core/corpus/views';
import { verdictView } from '../../core/review/log/verdict';
import { estimateHistory, overviewOf, type HistoryPoint, type Overview } from '../../core/review/risk/overview';
import {
  rankRegions,
  summaryOf,
  type Region,
  type RegionMembers,
  type RegionSummary,
} from '../../core/review/risk/regions';
import { SETTINGS_FILE } from '../../core/settings/fields';
import {
  clusterDetail,
  pruningScreen,
  type ClusterDetail,
  type ClusterScreen,
} from '../../core/strategies/costhsal/cluster-views';
import { Pruning } from '../../core/strategies/costhsal/pruning';
import { executionView, findExecution, sideOf } from '../store/views';
import type { Engine } from './engine';

export const regionsOf = ({ reviewed, strategyInUse }: Engine): Region[] => rankRegions(reviewed, strategyInUse);

export function regionWith(engine: Engine, symptoms: readonly string[]): Region {
  const region = regionsOf(engine).find(
    (candidate) => regionKey(candidate.symptoms) === regionKey(symptoms.toSorted()),
  );
  if (!region) throw new InputError(`no region has the symptoms "${regionName(symptoms)}"`);
  return region;
}

export interface About {
  warnings: string[];
  settingsFile: string;
  /** The folder of the logs. */
  reviews: string;
  /** False if every execution crashed. */
  canBeReviewed: boolean;
}

export const corpusApi = {
  about: ({ warnings, folder, log, corpus }: Engine): About => ({
    warnings,
    settingsFile: path.join(folder, SETTINGS_FILE),
    reviews: log.folder,
    canBeReviewed: corpus.size > 0,
  }),

  /** Takes in what other reviewers have logged meanwhile. The editor's worker does so before every call. */
  refreshLog: ({ log }: Engine): void => void log.refresh(),

  refuseCorpusFile: (engine: Engine, { file }: { file?: string }): void => engine.refuseCorpusFile(file),

  refuseUnknownIds({ corpus }: Engine, { ids }: { ids: string[] }): void {
    for (const id of ids) findExecution(corpus, id);
  },

  /** Replaces the noise that the settings name. */
  masked: ({ settings }: Engine, { text, id }: { text: string; id: string }): string => maskerOf(settings)(text, id),

  /** By falling risk. */
  regions: (engine: Engine): RegionSummary[] => regionsOf(engine).map(summaryOf),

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

/** Whichever strategy chose them, the verdicts so far prune the tree as they would CostHSAL's. */
function pruningOf({ corpus, settings, reviewed: { state }, strategyInUse }: Engine): Pruning {
  const tree = corpusTree(corpus, { ...strategyInUse.setup, exactUpTo: settings.exactTreeUpTo });
  return state.replayed(tree, () => new Pruning(tree));
}

export const pruningApi = {
  pruning: (engine: Engine, { skipped }: { skipped: number }): ClusterScreen =>
    pruningScreen(pruningOf(engine), skipped),

  cluster: (engine: Engine, { node }: { node: number }): ClusterDetail =>
    clusterDetail(engine.corpus, pruningOf(engine), engine.reviewed.state.verdictList, node),
};
