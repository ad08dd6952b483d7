import fc from 'fast-check';
import { SingularValueDecomposition } from 'ml-matrix';
import assert from 'node:assert/strict';
import { positions, sumTerms, VectorBank } from '../../../src/core/analysis/embedding/bank';
import { embeddingsOf, embeddingSource } from '../../../src/core/analysis/embedding/embeddings';
import { lsa } from '../../../src/core/analysis/embedding/lsa';
import { neighbourGraph } from '../../../src/core/analysis/embedding/neighbours';
import { topWords } from '../../../src/core/analysis/embedding/terms';
import { tfIdf, UNKNOWN, Vocabulary } from '../../../src/core/analysis/embedding/tf-idf';
import {
  nearestTo,
  normalise,
  partition,
  similarityTo,
  vectorAt,
  zeroVectors,
} from '../../../src/core/analysis/embedding/vectors';
import { range } from '../../../src/core/base/collections';
import { drawBelow, seededRandom } from '../../../src/core/base/random';
import { findWords, visitWords } from '../../../src/core/base/words';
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

function wordsOf(whole: string) {
  const words = [];
  visitWords(whole, (text, start, end) => words.push(text.slice(start, end)));
  return words;
}

describe('words', () => {
  it('are those that the pattern for words finds, in any text', () => {
    const unspaced = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]';
    const pattern = new RegExp(`${unspaced}|(?:(?!${unspaced})[\\p{L}\\p{M}\\p{N}]){2,40}`, 'gu');
    const piece = fc.oneof(
      fc.constantFrom(' ', 'a', 'É', 'İ', '東', '𠀀', '𐐀', '\u0301', '\ud800', 'x'.repeat(39)),
      fc.string({ unit: 'binary', maxLength: 3 }),
    );
    const property = fc.property(fc.string({ unit: piece }), (text) =>
      assert.deepEqual(wordsOf(text), text.toLowerCase().match(pattern) ?? []),
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('keep their numbers while a vocabulary grows', () => {
    const vocabulary = new Vocabulary();
    const positionsOf = (count: number, grows: boolean) =>
      range(count).map((i) => vocabulary.positionOf(`(${i.toString(36)})`, 1, 1 + i.toString(36).length, grows));
    assert.deepEqual(positionsOf(50_000, true), range(50_000));
    assert.deepEqual(positionsOf(50_001, false), [...range(50_000), UNKNOWN]);
    assert.equal(vocabulary.words[35], 'z');
  });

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

describe('the SIMD kernel', () => {
  it('gives the dot products and sums of plain arithmetic, at any length', () => {
    const property = fc.property(fc.integer({ min: 1, max: 9 }), fc.nat(35), fc.nat(), (count, dimensions, seed) => {
      const vectors = randomVectors(count, dimensions, seed);
      const bank = new VectorBank(vectors);
      const rows = positions(count)
        .reverse()
        .subarray(seed % 2);
      const near = (values, expected) =>
        expected.forEach((value, at) => assert.ok(Math.abs(values[at] - value) < 1e-5));
      const weights = Float32Array.from(rows, (row) => similarityTo(vectors, row, vectorAt(vectors, 0)));
      near(bank.dots(rows, 0), weights);
      near(bank.dots(rows, vectorAt(vectors, 0)), weights);
      const sumAt = (d: number) => rows.reduce((total, row, at) => total + weights[at] * vectorAt(vectors, row)[d], 0);
      near(bank.combine(rows, weights), range(dimensions).map(sumAt));
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('a partition', () => {
  it('puts the lowest keys first and loses no member', () => {
    const property = fc.property(fc.array(fc.nat(9), { maxLength: 60, size: 'max' }), fc.nat(60), (keys, count) => {
      const members = positions(keys.length);
      partition(members, keys, count);
      assert.deepEqual([...members.slice(0, count)].map((at) => keys[at]).sort(), keys.toSorted().slice(0, count));
      assert.equal(keys[members[count]], keys.toSorted()[count]);
      assert.deepEqual(members.sort(), positions(keys.length));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('LSA', () => {
  it('keeps nearly as much of the matrix as the exact decomposition, and never more', () => {
    const random = seededRandom(1);
    const documents = range(220).map((i) => range(12).map(() => `w${(i % 20) * 10 + drawBelow(random, 14)}`));
    const { rows } = tfIdf(documents.length, (i, visit) => visitWords(documents[i].join(' '), visit));
    const dense = documents.map((_, i) => {
      const row = new Array(rows.universe).fill(0);
      for (let at = rows.offsets[i]; at < rows.offsets[i + 1]; at++) row[rows.items[at]] = rows.weights[at];
      return row;
    });
    const squares = (values) => values.reduce((total, value) => total + value ** 2, 0);
    const best = squares(new SingularValueDecomposition(dense, { autoTranspose: true }).diagonal.slice(0, 100));
    const kept = squares(sumTerms(rows, range(documents.length), lsa(rows, random)).values) / best;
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
    const { peers, references } = neighbourGraph(vectors, 1000, seededRandom(1));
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
