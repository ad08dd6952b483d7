import { checkQueryLength, textPattern } from '../analysis/embedding/phrases';
import { memoize, range } from '../base/collections';
import { InputError } from '../base/errors';
import type { Corpus } from '../corpus/corpus';
import { setAt } from '../corpus/sparse-sets';
import { evidenceOf, RIVALS } from '../strategies/classifier/evidence';
import { hasFeatures, hasProbabilities, predictionsOf } from '../strategies/classifier/predictions';
import { relevanceOf } from '../strategies/classifier/relevance';
import { hasComparableTraining, trainingSimilarityOf } from '../strategies/classifier/training-similarity';
import type { PredictionTable } from './table';
import type { PredictionQuery } from './views';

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

type Test = (index: number) => boolean;

function filterTest(
  { reviewed, inferred, earlier }: PredictionTable,
  only: NonNullable<PredictionQuery['only']>,
): Test {
  const { verdicts } = reviewed.state;
  const tests: Record<typeof only, Test> = {
    pass: (index) => verdicts.get(index)?.failed === false,
    fail: (index) => verdicts.get(index)?.failed === true,
    unsure: (index) => verdicts.get(index)?.unsure === true,
    inferred: (index) => inferred.has(index),
    unreviewed: (index) => !verdicts.has(index),
    changed: (index) => earlier.has(index),
  };
  return tests[only];
}

function actualTest({ corpus, reviewed }: PredictionTable, actual: string): Test {
  const { verdicts } = reviewed.state;
  const { labels, labelAt } = predictionsOf(corpus);
  const { rivals } = evidenceOf(corpus);
  return (index) =>
    verdicts.has(index)
      ? verdicts.get(index)!.label === actual
      : labels[labelAt[index]] === actual || labels[rivals[index * RIVALS]] === actual;
}

function searchTest({ executions }: Corpus, search: string): Test {
  checkQueryLength(search);
  const pattern = textPattern(search);
  return (index) => {
    const { id, copies, input } = executions[index];
    return pattern.test(id) || copies.some((copy) => pattern.test(copy)) || pattern.test(input?.text() ?? '');
  };
}

/** The quickest first. */
function testsOf(table: PredictionTable, { search, predicted, actual, only }: PredictionQuery): Test[] {
  const { labels, labelAt } = predictionsOf(table.corpus);
  const tests: Test[] = [];
  if (predicted !== undefined) tests.push((index) => labels[labelAt[index]] === predicted);
  if (only) tests.push(filterTest(table, only));
  if (actual !== undefined) tests.push(actualTest(table, actual));
  if (search?.trim()) tests.push(searchTest(table.corpus, search));
  return tests;
}

/** The indices of the rows that a query shows, in its order. */
export function runQuery(table: PredictionTable, query: PredictionQuery): number[] {
  const keyAt = sortKey(table, query.sort);
  const shown = testsOf(table, query).reduce((indices, test) => indices.filter(test), range(table.corpus.size));
  const keys = new Float64Array(table.corpus.size);
  for (const index of shown) keys[index] = query.reverse ? -keyAt(index) : keyAt(index);
  return shown.sort((a, b) => keys[a] - keys[b]);
}
