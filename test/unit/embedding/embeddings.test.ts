import fc from 'fast-check';
import { SingularValueDecomposition } from 'ml-matrix';
import assert from 'node:assert/strict';
import { range } from '../../../src/core/collections';
import { embeddingsOf, embeddingSource } from '../../../src/core/embedding/embeddings';
import { lsa } from '../../../src/core/embedding/lsa';
import { nearestTo } from '../../../src/core/embedding/nearest';
import { neighbourGraph } from '../../../src/core/embedding/neighbour-graph';
import { topWords } from '../../../src/core/embedding/terms';
import { tfIdf } from '../../../src/core/embedding/tf-idf';
import { findWords, wordsOf } from '../../../src/core/embedding/tokens';
import { normalise, similarityTo, vectorAt, zeroVectors } from '../../../src/core/embedding/vectors';
import { drawBelow, seededRandom } from '../../../src/core/random';
import { engineWith } from '../../support/engine';

const TEXTS = [
  'the oven bakes bread',
  'bread rises in the warm oven',
  'the train leaves the station',
  'a late train at the station',
  '?!',
];

const corpusOf = async (records: object[]) =>
  (await engineWith(records.map((record, i) => ({ id: `e${i}`, ...record })))).corpus;

const nearestIndices = (vectors, query, count) => nearestTo(vectors, query, count).map(({ index }) => index);

function randomVectors(count: number, dimensions: number, seed: number) {
  const random = seededRandom(seed);
  const vectors = zeroVectors(count, dimensions);
  vectors.values.set(vectors.values.map(() => random() - 0.5));
  for (const i of range(count)) normalise(vectorAt(vectors, i));
  return vectors;
}

describe('words', () => {
  it('are read in any script, and found again where they stand', () => {
    assert.deepEqual(wordsOf('A Café, 42 times: 東京へ'), ['café', '42', 'times', '東', '京', 'へ']);
    assert.deepEqual(findWords('😀 Bread, breaded bread', new Set(['bread'])), [
      { start: 3, end: 8 },
      { start: 18, end: 23 },
    ]);
  });
});

describe('embeddings', () => {
  it('put texts on one topic together, and typed text beside them', async () => {
    const corpus = await corpusOf(TEXTS.map((inputText) => ({ inputText })));
    const { executions, embedText } = embeddingsOf(corpus);
    assert.deepEqual(nearestIndices(executions, vectorAt(executions, 0), 2), [0, 1]);
    assert.deepEqual(nearestIndices(executions, embedText('Station TRAIN'), 2).sort(), [2, 3]);
    assert.equal(embedText('unheard of'), undefined);
    assert.ok(vectorAt(executions, 4).every((value) => value === 0));
    assert.deepEqual(topWords(corpus, [2, 3], 2).sort(), ['station', 'train']);
  });

  it('are the given ones where every execution has one, and still take typed text', async () => {
    const corpus = await corpusOf(TEXTS.map((inputText, i) => ({ inputText, embedding: i < 2 ? [3, 0] : [0, 2] })));
    const { executions, embedText } = embeddingsOf(corpus);
    assert.deepEqual([...vectorAt(executions, 0)], [1, 0]);
    assert.ok(embedText('oven bread')[0] > 0.9);
  });

  it('come from profiles or probabilities where there is no text', async () => {
    const profiles = [
      { a: 1, b: 1 },
      { c: 1, d: 1 },
      { a: 1, b: 1, e: 1 },
    ].map((profile) => ({ profile }));
    const predictions = [0.9, 0.1, 0.8].map((x) => ({ prediction: { label: 'x', probabilities: { x, y: 1 - x } } }));
    for (const records of [profiles, predictions]) {
      const { executions } = embeddingsOf(await corpusOf(records));
      assert.deepEqual(nearestIndices(executions, vectorAt(executions, 0), 3), [0, 2, 1]);
    }
  });

  it('are empty where there is nothing to embed', async () => {
    const corpus = await corpusOf([{ prediction: { label: 'x' } }]);
    assert.equal(embeddingSource(corpus), undefined);
    assert.equal(embeddingsOf(corpus).executions.dimensions, 0);
  });
});

describe('LSA', () => {
  it('keeps nearly as much of the matrix as the exact decomposition, and never more', () => {
    const random = seededRandom(1);
    const documents = range(220).map((i) => range(12).map(() => `w${(i % 20) * 10 + drawBelow(random, 14)}`));
    const { rows } = tfIdf(documents.length, (i) => documents[i]);
    const dense = documents.map((_, i) => {
      const row = new Array(rows.universe).fill(0);
      for (let at = rows.offsets[i]; at < rows.offsets[i + 1]; at++) row[rows.items[at]] = rows.weights[at];
      return row;
    });
    const squares = (values) => values.reduce((total, value) => total + value ** 2, 0);
    const best = squares(new SingularValueDecomposition(dense, { autoTranspose: true }).diagonal.slice(0, 100));
    const kept = squares(lsa(rows, random).documents.values) / best;
    assert.ok(kept > 0.96 && kept < 1.0001, `${kept}`);
  });
});

describe('nearest neighbours', () => {
  it('are those that a full sort gives', () => {
    fc.assert(
      fc.property(fc.nat(60), fc.nat(12), fc.nat(), (size, count, seed) => {
        const vectors = randomVectors(size, 5, seed);
        const query = randomVectors(1, 5, seed + 1).values;
        const sorted = range(size).sort((a, b) => similarityTo(vectors, b, query) - similarityTo(vectors, a, query));
        assert.deepEqual(nearestIndices(vectors, query, count), sorted.slice(0, count));
      }),
      { seed: 1 },
    );
  });

  it('are mostly found by the approximate graph, which keeps peers and references apart', () => {
    const vectors = randomVectors(1500, 8, 2);
    const { peers, references } = neighbourGraph(vectors, { owners: 1000, width: 10 }, seededRandom(1));
    for (const [lists, isListed] of [
      [peers, (i) => i < 1000],
      [references, (i) => i >= 1000],
    ] as const) {
      let found = 0;
      for (const owner of range(100)) {
        const allowed = Uint8Array.from(range(1500), (i) => Number(i !== owner && isListed(i)));
        const listed = lists.indices.subarray(owner * 10, owner * 10 + 10);
        assert.ok(listed.every((i) => allowed[i]));
        found += nearestTo(vectors, vectorAt(vectors, owner), 10, allowed).filter(({ index }) =>
          listed.includes(index),
        ).length;
      }
      assert.ok(found > 900, `${found} of 1000`);
    }
  });
});
