import { memoize, range } from '../../base/collections';
import { seededRandom } from '../../base/random';
import { visitWords } from '../../base/words';
import { labelsOf, type Corpus } from '../../corpus/corpus';
import { kept } from '../../corpus/kept';
import { sumTerms } from './bank';
import { lsa } from './lsa';
import { hasText, termsOf } from './terms';
import { rowsOf } from './tf-idf';
import {
  addScaled,
  meanVector,
  nearestTo,
  normalise,
  sliceVectors,
  vectorAt,
  zeroVectors,
  type Vectors,
} from './vectors';

/** Typed text takes its place among given embeddings from this many executions with the most similar words. */
const TEXT_ANCHORS = 10;
const FEW_TEXTS = 50;

type EmbeddingSource = 'given' | 'text' | 'profile' | 'probabilities';

/** Vectors of length 1, so that a dot product is a cosine. What has nothing to embed has the zero vector. */
export interface Embeddings {
  readonly executions: Vectors;
  /** The executions, then the training items. */
  readonly all: Vectors;
  /** Undefined if the corpus has none of its words. */
  embedText(text: string): Float32Array | undefined;
}

/** What a corpus's embeddings are made from. Undefined if there is nothing, and they are then empty. */
export const embeddingSource = memoize((corpus: Corpus): EmbeddingSource | undefined => {
  const { executions } = corpus;
  if (executions.length > 0 && executions.every(({ embedding }) => embedding?.length)) return 'given';
  if (hasText(corpus)) return 'text';
  if (executions.some(({ embedding }) => embedding?.length)) return 'given';
  if (corpus.profileKeys.length > 0) return 'profile';
  return executions.some(({ prediction }) => prediction?.probabilities) ? 'probabilities' : undefined;
});

const isZero = (vector: Float32Array): boolean => vector.every((value) => value === 0);

const termVectorsOf = kept('term-vectors', (corpus) => lsa(termsOf(corpus).rows, seededRandom(0)));

function centred(vector: Float32Array, centre: Float32Array): Float32Array {
  addScaled(vector, centre, -1);
  return normalise(vector);
}

const latentVectorsOf = kept('latent-vectors', (corpus): { all: Vectors; centre: Float32Array } => {
  const all = sumTerms(termsOf(corpus).rows, range(corpus.size + corpus.training.length), termVectorsOf(corpus));
  const filled = range(all.count).filter((at) => !isZero(normalise(vectorAt(all, at))));
  // All texts share their commonest words. Taking the mean away leaves what tells them apart. Among few
  // texts the mean is mostly the texts themselves, and less of it is taken.
  const centre = meanVector(all, filled).map((value) => (value * filled.length) / (filled.length + FEW_TEXTS));
  for (const at of filled) centred(vectorAt(all, at), centre);
  return { all, centre };
});

function latentEmbeddings(corpus: Corpus): Embeddings {
  const { all, centre } = latentVectorsOf(corpus);
  return {
    all,
    executions: sliceVectors(all, 0, corpus.size),
    embedText(text) {
      const row = rowsOf(termsOf(corpus), 1, (_, visit) => visitWords(text, visit));
      const vector = normalise(sumTerms(row, [0], termVectorsOf(corpus)).values);
      return isZero(vector) ? undefined : centred(vector, centre);
    },
  };
}

function listedEmbeddings(corpus: Corpus, listed: (ArrayLike<number> | undefined)[]): Embeddings {
  const all = zeroVectors(corpus.size + corpus.training.length, listed.find((vector) => vector)?.length ?? 0);
  listed.forEach((vector, at) => {
    if (!vector) return;
    all.values.set(vector, at * all.dimensions);
    normalise(vectorAt(all, at));
  });
  return {
    all,
    executions: sliceVectors(all, 0, corpus.size),
    embedText(text) {
      const latent = latentEmbeddings(corpus);
      const query = latent.embedText(text);
      if (!query) return undefined;
      const vector = new Float32Array(all.dimensions);
      for (const { index, similarity } of nearestTo(latent.executions, query, TEXT_ANCHORS)) {
        addScaled(vector, vectorAt(all, index), Math.max(0, similarity));
      }
      return normalise(vector);
    },
  };
}

export const embeddingsOf = memoize((corpus: Corpus): Embeddings => {
  const { executions, training } = corpus;
  switch (embeddingSource(corpus)) {
    case 'text':
    case 'profile':
      return latentEmbeddings(corpus);
    case 'probabilities':
      // The cosine of square roots is the Bhattacharyya coefficient.
      return listedEmbeddings(
        corpus,
        executions.map(({ prediction }) => {
          const known = new Map(Object.entries(prediction?.probabilities ?? {}));
          return labelsOf(corpus).map((label) => Math.sqrt(known.get(label) ?? 0));
        }),
      );
    default:
      return listedEmbeddings(
        corpus,
        [...executions, ...training].map(({ embedding }) => embedding),
      );
  }
});
