import { memoize } from '../../core/base/collections';
import { InputError } from '../../core/base/errors';
import { runQuery } from '../../core/predictions/query';
import { summarise } from '../../core/predictions/summary';
import { PredictionTable } from '../../core/predictions/table';
import { checkLabel, retrainingLeads } from '../../core/predictions/verdicts';
import type { PredictionSummary } from '../../core/predictions/views';
import type { Lead } from '../../core/review/session/leads';
import type { ReviewOptions } from '../../core/review/session/views';
import type { FoundRows, ImportedLabels, LabelQuestions, RowsRequest } from '../../protocol/predictions';
import type { Exported } from '../../protocol/report';
import { exportSubset, exportTraining } from '../labels/export';
import { importLabels, labelQuestions } from '../labels/import';
import type { Engine } from './engine';

/** Their estimates need their own choices, which a run of changed predictions would crowd out. */
const SAMPLING_STRATEGIES = ['estimate', 'dmos', 'pace', 'random'];

const keptFor = memoize((_: Engine): { order?: { query: string; indices: number[]; judged: number[] } } => ({}));

function classifierIn(engine: Engine): Engine {
  if (engine.corpus.isClassifier) return engine;
  throw new InputError('this needs a classifier, and not every execution here has a prediction', {
    file: engine.folder,
  });
}

function tableOf(engine: Engine): PredictionTable {
  const { reviewed } = classifierIn(engine);
  return reviewed.state.kept(PredictionTable, () => new PredictionTable(reviewed));
}

/** A review of a retrained model begins with the predictions that changed. */
export function changedPredictions(engine: Engine, options?: ReviewOptions): Lead[] {
  if (!engine.corpus.isClassifier || SAMPLING_STRATEGIES.includes(options?.strategy ?? '')) return [];
  return retrainingLeads(engine.reviewed);
}

export const predictionsApi = {
  predictionSummary: (engine: Engine): PredictionSummary => summarise(tableOf(engine), engine.strategyInUse),

  predictionRows(engine: Engine, { query, offset, count, sought }: RowsRequest): FoundRows {
    const table = tableOf(engine);
    const kept = keptFor(engine);
    const key = JSON.stringify(query);
    const index = sought === undefined ? undefined : engine.corpus.indexOf.get(sought);
    const { verdicts } = engine.reviewed.state;
    // The order stays while rows are marked. It cannot outlast a verdict that it was made with.
    const isOutdated = kept.order?.judged.some((one) => !verdicts.has(one));
    if (kept.order?.query !== key || isOutdated || (index !== undefined && !kept.order.indices.includes(index)))
      kept.order = { query: key, indices: runQuery(table, query), judged: [...verdicts.keys()] };
    const { indices } = kept.order;
    const position = index === undefined ? -1 : indices.indexOf(index);
    return {
      total: indices.length,
      offset,
      position: position < 0 ? undefined : position,
      rows: indices.slice(offset, offset + count).map((index) => table.row(index)),
    };
  },

  checkLabel: ({ reviewed }: Engine, { label }: { label: string }): void => checkLabel(reviewed, label),

  exportSubset: (engine: Engine, options: Parameters<typeof exportSubset>[1]): Promise<Exported> =>
    exportSubset(classifierIn(engine), options),

  exportTraining: (engine: Engine, options: Parameters<typeof exportTraining>[1]): Promise<Exported> =>
    exportTraining(classifierIn(engine), options),

  labelQuestions: (engine: Engine, options: Parameters<typeof labelQuestions>[1]): Promise<LabelQuestions> =>
    labelQuestions(classifierIn(engine).reviewed, options),

  importLabels: (engine: Engine, options: Parameters<typeof importLabels>[1]): Promise<ImportedLabels> =>
    importLabels(classifierIn(engine).reviewed, options),
};
