import fc from 'fast-check';
import assert from 'node:assert/strict';
import { Explainer } from '../../../src/core/analysis/features/explain';
import { TEXT_FAMILIES } from '../../../src/core/analysis/features/families';
import { featuresOf } from '../../../src/core/analysis/features/features';
import { tokensOf } from '../../../src/core/analysis/features/tokens';
import { range, sum } from '../../../src/core/base/collections';
import { setAt } from '../../../src/core/corpus/sparse-sets';
import { readCorpus } from '../../../src/node/store/read-corpus';
import { folderWith, jsonLines } from '../../support/files';
import { corpusOf, generatedCases, settings, type Case } from '../../support/reviewing';

const cut = (text: string) => {
  const { starts, length } = tokensOf(text);
  return range(length)
    .map((token) => text.slice(starts[token], starts[token + 1]))
    .slice(1, -1);
};

const described = (corpus, index = 0) =>
  [...setAt(featuresOf(corpus).ofExecution, index)].map((feature) => new Explainer(corpus, index).describe(feature));

/** What sets the first execution apart from four of the second kind. */
const difference = (odd: Case, usual: Case) => described(corpusOf([odd, usual, usual, usual, usual]));

describe('tokens', () => {
  it('are words, numbers, runs of spaces and single other characters', () => {
    assert.deepEqual(cut('naïve  x_12?.😀\n\n'), ['naïve', '  ', 'x', '_', '12', '?', '.', '😀', '\n', '\n']);
  });

  it('cover any text exactly', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (text) => cut(text).join('') === text),
      { seed: 1 },
    );
  });
});

describe('features', () => {
  it('count a pattern as lost even where some of it is kept', () => {
    const inputText = 'a$b c$d';
    assert.deepEqual(difference({ inputText, outputText: 'a$b c d' }, { inputText, outputText: inputText }), [
      'loses “$” between input and output',
    ]);
  });

  it('show invisible characters and line breaks', () => {
    const usual = { inputText: 'a b', outputText: 'a b' };
    assert.deepEqual(difference({ ...usual, inputText: 'a\u00a0b' }, usual), [
      'loses “‹U+00A0›” between input and output',
    ]);
    assert.deepEqual(difference({ ...usual, outputText: 'a b\n' }, usual), ['gains “↵” between input and output']);
  });

  it('come from the output alone, or the profile alone', () => {
    assert.match(
      difference({ outputText: 'a<b' }, { outputText: 'a b' })[0],
      /has text shaped like “(a<|<b)” in its output/,
    );
    assert.deepEqual(difference({ profile: { 'a.js:3:f': 1 } }, {}), ['calls f (a.js:3)']);
    assert.deepEqual(difference({ profile: { 'a.js:3': 1 } }, {}), ['runs a.js:3']);
  });

  it('tell binary outputs apart by their first bytes', async () => {
    const folder = folderWith({
      'executions.jsonl': jsonLines(['gif', 'png', 'png'].map((output, id) => ({ id: `e${id}`, output }))),
      gif: Buffer.from('GIF8\0'),
      png: Buffer.from('\x89PNG\0', 'latin1'),
    });
    assert.deepEqual(described(await readCorpus(folder, settings)), [
      'has a binary output that starts with 47 49 46 38',
    ]);
  });

  it('find one change at the end of 10 MB', () => {
    const text = 'some words, 12.\n'.repeat(660_000);
    const small = { inputText: text.slice(0, 64), outputText: text.slice(0, 64) };
    const corpus = corpusOf([{ inputText: text, outputText: `${text}\\` }, small, small]);
    const [feature] = setAt(featuresOf(corpus).ofExecution, 0);
    assert.deepEqual(new Explainer(corpus, 0).spans(feature), [
      { side: 'output', start: text.length, end: text.length + 1 },
    ]);
  });

  it('can each be found again in an execution that has it', () => {
    const text = fc.string({ unit: fc.constantFrom(...'abB1  \n.<é\u00a0'), minLength: 1, maxLength: 10 });
    const property = fc.property(
      fc.array(fc.record({ inputText: text, outputText: text }), { minLength: 6 }),
      (cases) => {
        const corpus = corpusOf(cases);
        const { ofExecution, families } = featuresOf(corpus);
        const textual = [...setAt(ofExecution, 0)].filter((feature) => families[feature] < TEXT_FAMILIES.length);
        return textual.every((feature) => new Explainer(corpus, 0).spans(feature).length > 0);
      },
    );
    fc.assert(property, { seed: 2, numRuns: 60 });
  });

  it('are one wherever the same executions have them, with priors that sum to 1', () => {
    const { holders, count, priors } = featuresOf(corpusOf(generatedCases(200)));
    assert.equal(new Set(range(count).map((feature) => setAt(holders, feature).join())).size, count);
    assert.ok(Math.abs(sum(priors) - 1) < 1e-9);
  });
});
