import { memoize, range } from '../../collections';
import type { Corpus } from '../../corpus/corpus';
import { setAt } from '../../corpus/sparse-sets';
import { InputError } from '../../errors';
import type { PredictionQuery } from '../../views/predictions';
import { evidenceOf, RIVALS } from '../evidence';
import { hasFeatures, hasProbabilities, predictionsOf } from '../predictions';
import { relevanceOf } from '../relevance';
import { hasComparableTraining, trainingSimilarityOf } from '../training-similarity';
import type { PredictionTable } from './table';

const idRanksOf = memoize(({ size, executions }: Corpus): Uint32Array => {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const ranks = new Uint32Array(size);
  range(size)
    .sort((a, b) => compare(executions[a].id, executions[b].id))
    .forEach((index, rank) => (ranks[index] = rank));
  return ranks;
});

/** The lowest key comes first. */
function sortKey(table: PredictionTable, sort: PredictionQuery['sort']): (index: number) => number {
  const { corpus, inferred, earlier } = table;
  const { verdicts } = table.reviewed.state;
  const { localChances } = table.estimator.model;
  const { doubts, labelAt } = predictionsOf(corpus);
  const wrongness = (index: number): number => {
    const verdict = verdicts.get(index);
    return verdict ? (verdict.failed ? 2 : -1) : localChances[index];
  };
  const need = (has: boolean, what: string): void => {
    if (!has) throw new InputError(`sorting by ${sort} needs ${what}`);
  };
  switch (sort) {
    case 'priority':
      return (index) => (verdicts.has(index) ? 1 : -localChances[index]);
    case 'changed':
      return (index) => (earlier.has(index) ? 0 : 4) - wrongness(index);
    case 'mark':
      return (index) => (verdicts.has(index) ? 0 : inferred.has(index) ? 4 : 8) - wrongness(index);
    case 'confidence':
      need(hasProbabilities(corpus), 'probabilities');
      return (index) => (Number.isNaN(doubts[index]) ? 1 : -doubts[index]);
    case 'similarity':
      need(hasComparableTraining(corpus), 'training items');
      return (index) => trainingSimilarityOf(corpus)[index];
    case 'relevant':
      need(hasFeatures(corpus), 'text or embeddings');
      return (index) => setAt(relevanceOf(corpus).present, index).length;
    case 'label':
      return (index) => 4 * labelAt[index] - wrongness(index);
    case 'id':
      return (index) => idRanksOf(corpus)[index];
  }
}

function filterOf(table: PredictionTable, { search, predicted, actual, only }: PredictionQuery): (index: number) => boolean {
  const { corpus, inferred, earlier } = table;
  const { verdicts } = table.reviewed.state;
  const { labels } = predictionsOf(corpus);
  const { rivals } = evidenceOf(corpus);
  const words = search?.trim() && new RegExp(search.trim().replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace(/\s+/g, '\\s+'), 'iu');
  return (index) => {
    const { id, copies, input, prediction } = corpus.executions[index];
    const verdict = verdicts.get(index);
    if (predicted !== undefined && prediction!.label !== predicted) return false;
    if (actual !== undefined) {
      const candidates = verdict ? [verdict.label] : [prediction!.label, labels[rivals[index * RIVALS]]];
      if (!candidates.includes(actual)) return false;
    }
    const holds = {
      pass: verdict && !verdict.failed,
      fail: verdict?.failed,
      unsure: verdict?.unsure,
      inferred: inferred.has(index),
      unreviewed: !verdict,
      changed: earlier.has(index),
    };
    if (only && !holds[only]) return false;
    return !words || [id, ...copies, input?.text() ?? ''].some((text) => words.test(text));
  };
}

/** The indices of the rows that a query shows, in its order. */
export function runQuery(table: PredictionTable, query: PredictionQuery): number[] {
  const all = range(table.corpus.size);
  const keys = Float64Array.from(all, sortKey(table, query.sort));
  const direction = query.reverse ? -1 : 1;
  return all.filter(filterOf(table, query)).sort((a, b) => direction * (keys[a] - keys[b]));
}
