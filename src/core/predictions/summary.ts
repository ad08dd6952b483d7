import { getOrAdd } from '../base/collections';
import type { StrategyUse } from '../review/log/reviewed-corpus';
import { assess } from '../review/risk/assessment';
import { expectedConfusions } from '../strategies/classifier/confusions';
import { hasFeatures, hasProbabilities, predictionsOf } from '../strategies/classifier/predictions';
import { relevanceOf } from '../strategies/classifier/relevance';
import { hasComparableTraining } from '../strategies/classifier/training-similarity';
import type { PredictionTable } from './table';
import type { ConfusionCell, VerdictCoverage, PredictionSummary } from './views';

function coverageOf({ corpus, reviewed, inferred }: PredictionTable): VerdictCoverage {
  const coverage = { total: corpus.totalWeight, pass: 0, fail: 0, inferredPass: 0, inferredFail: 0 };
  for (const { index, failed } of reviewed.state.verdicts.values())
    coverage[failed ? 'fail' : 'pass'] += corpus.weights[index];
  for (const [index, { failed, chance }] of inferred) {
    coverage[failed ? 'inferredFail' : 'inferredPass'] += corpus.weights[index] * chance;
  }
  return coverage;
}

function confusionCells({ corpus, reviewed, estimator }: PredictionTable): ConfusionCell[] {
  const { labels } = predictionsOf(corpus);
  const { model, survey } = estimator;
  const cells = new Map<string, ConfusionCell>();
  const cellAt = (actual: string | undefined, predicted: string): ConfusionCell =>
    getOrAdd(cells, JSON.stringify([actual, predicted]), () => ({ actual, predicted, confirmed: 0, estimated: 0 }));
  for (const { index, label } of reviewed.state.verdicts.values()) {
    const cell = cellAt(label, corpus.executions[index].prediction!.label);
    cell.confirmed += corpus.weights[index];
    cell.estimated += corpus.weights[index];
  }
  expectedConfusions(model, survey).forEach(({ population, byActual }, predicted) => {
    const counts = [...byActual].map(([actual, tally]) => ({ actual, count: survey.count(tally, population) }));
    const wrong = counts.reduce((total, { count }) => total + count, 0);
    // Each column adds up to the number of predictions of its label.
    const scale = Math.min(1, population / wrong || 0);
    cellAt(labels[predicted], labels[predicted]).estimated += population - scale * wrong;
    for (const { actual, count } of counts) cellAt(labels[actual], labels[predicted]).estimated += scale * count;
  });
  return [...cells.values()].filter(({ estimated }) => estimated >= 0.5);
}

/** The accuracy is that of `inUse`, so that it is the one that the review and the reports give. */
export function summarise(table: PredictionTable, inUse: StrategyUse): PredictionSummary {
  const { corpus, reviewed } = table;
  const relevance = hasFeatures(corpus) ? relevanceOf(corpus) : undefined;
  return {
    labels: predictionsOf(corpus).labels,
    accuracy: assess(reviewed, inUse).accuracy!,
    classAccuracy: reviewed.model(inUse).classAccuracy!(),
    coverage: coverageOf(table),
    confusions: confusionCells(table),
    explains: {
      confidence: hasProbabilities(corpus),
      similarity: hasComparableTraining(corpus),
      relevant: relevance && { kind: relevance.kind, count: relevance.names.length },
    },
    changed: table.earlier.size,
  };
}
