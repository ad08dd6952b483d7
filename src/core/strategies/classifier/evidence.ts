import { highest, zeroVectors, type Vectors } from '../../analysis/embedding/vectors';
import type { Corpus } from '../../corpus/corpus';
import { kept } from '../../corpus/kept';
import { opinionsOn } from './opinions';
import { predictionsOf } from './predictions';

export const RIVALS = 3;
/** With one label only, nothing speaks for another. The true one may still be a label that was never predicted. */
const LONE_LABEL_LOG_ODDS = -2;

/** What speaks against each prediction before any verdict. */
export interface Evidence {
  /** That the prediction is wrong. */
  readonly logOdds: Float32Array;
  /** For each execution, how far each source leans towards other labels, in log odds. */
  readonly leanings: Vectors;
  readonly sources: readonly string[];
  /** For each execution, the `RIVALS` likeliest true labels if it is wrong, and the chance of each. */
  readonly rivals: Uint32Array;
  readonly rivalShares: Float32Array;
}

/** Pools the opinions by adding their weighted scores, which are then the log chances of the labels. */
export const evidenceOf = kept('classifier-evidence', (corpus: Corpus): Evidence => {
  const { size } = corpus;
  const { labels, labelAt } = predictionsOf(corpus);
  const opinions = opinionsOn(corpus);
  const evidence = {
    logOdds: new Float32Array(size).fill(LONE_LABEL_LOG_ODDS),
    leanings: zeroVectors(size, opinions.length),
    sources: opinions.map(({ source }) => source),
    rivals: new Uint32Array(size * RIVALS),
    rivalShares: new Float32Array(size * RIVALS),
  };
  if (labels.length === 1) return evidence;
  const scores = opinions.map(() => new Float64Array(labels.length));
  const odds = new Float64Array(labels.length);
  for (let index = 0; index < size; index++) {
    const predicted = labelAt[index];
    odds.fill(0);
    opinions.forEach(({ weight, score }, source) => {
      const own = scores[source].fill(0);
      score(index, own);
      const base = own[predicted];
      for (let label = 0; label < odds.length; label++) odds[label] += own[label] = weight * (own[label] - base);
    });
    let total = 0;
    for (let label = 0; label < odds.length; label++)
      total += odds[label] = label === predicted ? 0 : Math.exp(odds[label]);
    evidence.logOdds[index] = Math.log(total);
    scores.forEach((own, source) => {
      let leaning = 0;
      for (let label = 0; label < odds.length; label++) leaning += own[label] * odds[label];
      evidence.leanings.values[index * opinions.length + source] = leaning / total;
    });
    highest(odds.length, RIVALS, (label) => odds[label]).forEach(({ index: label, score }, rank) => {
      evidence.rivals[index * RIVALS + rank] = label;
      evidence.rivalShares[index * RIVALS + rank] = score / total;
    });
  }
  return evidence;
});
