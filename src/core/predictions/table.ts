import { groupBy, memoize, range } from '../base/collections';
import type { Corpus } from '../corpus/corpus';
import { setAt } from '../corpus/sparse-sets';
import type { VerdictEntry } from '../review/log/entries';
import type { ReviewedCorpus } from '../review/log/reviewed-corpus';
import { verdictView } from '../review/log/verdict';
import type { ClassifierEstimator } from '../strategies/classifier/estimator';
import { evidenceOf, RIVALS } from '../strategies/classifier/evidence';
import { hasFeatures, predictionsOf } from '../strategies/classifier/predictions';
import { relevanceOf } from '../strategies/classifier/relevance';
import { hasComparableTraining, trainingSimilarityOf } from '../strategies/classifier/training-similarity';
import { inferVerdicts, type InferredVerdict } from './inferred-verdicts';
import { earlierLabels, estimatorOf } from './verdicts';
import { verdictWord, type PredictionRow } from './views';

const PREVIEW_CHARACTERS = 200;
const PIE_SLICES = 5;

/** For each execution, the share of the others that are more like the training items. */
const unusualnessOf = memoize((corpus: Corpus): Float32Array => {
  const similarities = trainingSimilarityOf(corpus);
  const shares = new Float32Array(corpus.size);
  range(corpus.size)
    .sort((a, b) => similarities[b] - similarities[a])
    .forEach((index, rank) => (shares[index] = rank / Math.max(1, corpus.size - 1)));
  return shares;
});

function describeEntry(entry: VerdictEntry): string {
  const { reviewer, predicted, label } = entry;
  return `${reviewer} marked "${predicted}" ${verdictWord(entry)}${label === undefined ? '' : `, truly "${label}"`}`;
}

/** Every prediction with what is known of it, as the verdicts stand now. */
export class PredictionTable {
  readonly corpus: Corpus;
  readonly estimator: ClassifierEstimator;
  readonly inferred: Map<number, InferredVerdict>;
  readonly earlier: Map<number, string[]>;
  private readonly entries: Map<number | undefined, VerdictEntry[]>;

  constructor(readonly reviewed: ReviewedCorpus) {
    const { corpus, state } = reviewed;
    this.corpus = corpus;
    this.estimator = estimatorOf(reviewed);
    this.inferred = inferVerdicts(this.estimator.model);
    this.earlier = earlierLabels(reviewed);
    const entries = state.answers.filter(({ verdict }) => verdict !== 'skip');
    this.entries = groupBy(entries, ({ id }) => corpus.indexOf.get(id));
  }

  row(index: number): PredictionRow {
    const { corpus } = this;
    const { id, input, prediction } = corpus.executions[index];
    const { label, probabilities } = prediction!;
    const { labels, doubts } = predictionsOf(corpus);
    const { rivals, rivalShares } = evidenceOf(corpus);
    const verdict = this.reviewed.state.verdicts.get(index);
    const inferred = this.inferred.get(index);
    const earlier = this.earlier.get(index) ?? [];
    const entries = this.entries.get(index) ?? [];
    const text = input?.text()?.slice(0, 4 * PREVIEW_CHARACTERS);
    return {
      id,
      count: corpus.weights[index],
      preview: text?.replace(/\s+/g, ' ').trim().slice(0, PREVIEW_CHARACTERS) ?? input?.file ?? '',
      label,
      rivals: range(RIVALS).flatMap((rank) =>
        rivalShares[index * RIVALS + rank] > 0 ? labels[rivals[index * RIVALS + rank]] : [],
      ),
      failureChance: verdict ? undefined : this.estimator.model.localChances[index],
      confidence: probabilities && 1 - doubts[index],
      probabilities:
        probabilities &&
        Object.entries(probabilities)
          .sort((a, b) => b[1] - a[1])
          .slice(0, PIE_SLICES),
      similarity: hasComparableTraining(corpus)
        ? { mean: trainingSimilarityOf(corpus)[index], unusual: unusualnessOf(corpus)[index] }
        : undefined,
      relevant: hasFeatures(corpus)
        ? Array.from(setAt(relevanceOf(corpus).present, index), (feature) => relevanceOf(corpus).names[feature])
        : undefined,
      verdict: verdict && verdictView(id, verdict),
      inferred: inferred && {
        verdict: inferred.failed ? 'fail' : 'pass',
        from: corpus.executions[inferred.from].id,
        chance: inferred.chance,
      },
      earlierLabel: earlier.at(-1),
      // The entry that stands is the row's own verdict, unless it was given on an earlier model's prediction.
      history: [
        ...earlier.map((former) => `was "${former}"`),
        ...entries
          .filter((entry) => entry.entry !== verdict?.entry.entry || entry.predicted !== label)
          .map(describeEntry),
      ],
    };
  }
}
