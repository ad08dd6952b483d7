import fc from 'fast-check';
import assert from 'node:assert/strict';
import { readerOfNames, type Family } from '../../../src/core/analysis/features/family';
import { Explainer, FAMILIES, featuresOf } from '../../../src/core/analysis/features/features';
import { LENSES, textFamily } from '../../../src/core/analysis/features/text';
import { range, sum } from '../../../src/core/base/collections';
import { seededRandom } from '../../../src/core/base/random';
import { cutIntoShapes as cut } from '../../../src/core/base/shapes';
import { wordCutter } from '../../../src/core/base/words';
import { setAt } from '../../../src/core/corpus/sparse-sets';
import { STRATEGIES } from '../../../src/core/strategies';
import { readCorpus } from '../../../src/node/store/read-corpus';
import { folderWith, jsonLines } from '../../support/files';
import { corpusOf, generatedCases, settings, type Case } from '../../support/reviewing';

const described = (corpus, index = 0) =>
  [...setAt(featuresOf(corpus).ofExecution, index)].map((feature) => new Explainer(corpus, index).describe(feature));

/** What sets the first execution apart from four of the second kind. */
const difference = (odd: Case, usual: Case) => described(corpusOf([odd, usual, usual, usual, usual]));

describe('shapes', () => {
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

describe('pieces by word', () => {
  it('are words in any script, runs of blanks, single other characters and what is to stay whole', () => {
    const pieces = ['cafe\u0301', ' \t', 'x12', '_', '東', '京', '<a b>', '😀', '\n'];
    assert.deepEqual(wordCutter('<.*?>')(pieces.join('')), pieces);
  });

  it('cover any text exactly', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (text) => wordCutter()(text).join('') === text),
      { seed: 1 },
    );
  });
});

describe('a new row', () => {
  const rows = [...FAMILIES];
  afterEach(() => FAMILIES.splice(0, Infinity, ...rows));

  /** The first pick among outputs that today's rows cannot tell apart. */
  function firstPick() {
    const corpus = corpusOf(['moon', 'star', 'noon', 'dusk'].map((word) => ({ outputText: `at ${word}` })));
    const strategy = STRATEGIES.adaptive.create(corpus, settings, { seed: 1 });
    const { index, move, why } = strategy.next(new Uint8Array(corpus.size).fill(1), seededRandom(1));
    return { index, move, why, highlights: strategy.highlights!(index) };
  }

  it('of the families steers the hunt, gives the reason and marks the place', () => {
    assert.equal(firstPick().move, 'survey');
    const palindromes: Family<string> = {
      groups: [{ prior: 1 }],
      reader: readerOfNames(({ output }) => output!.split(' ').filter((word) => word === [...word].reverse().join(''))),
      describe: ({ name }) => `has the palindrome ${name}`,
      places({ name }, { output }) {
        const start = output!.indexOf(name);
        return [{ side: 'output', start, end: start + name.length }];
      },
    };
    FAMILIES.push(palindromes);
    assert.deepEqual(firstPick(), {
      index: 2,
      move: 'hunt',
      why: 'It may show a new symptom: it has the palindrome noon, which no other execution does.',
      highlights: [{ side: 'output', start: 3, end: 7 }],
    });
  });

  it('of the lenses is counted, whether it reads words or runs', () => {
    FAMILIES[0] = textFamily([...Object.values(LENSES), { length: 1, priors: { output: 1 } }]);
    assert.match(firstPick().why, /has “moon” in its output/);

    const [odd, usual] = ['a, b, c, d', 'a, b, cc d'].map((outputText) => ({ outputText }));
    FAMILIES[0] = rows[0];
    assert.deepEqual(difference(odd, usual), []);
    FAMILIES[0] = textFamily([...Object.values(LENSES), { ...LENSES.punctuationPairs, length: 3 }]);
    assert.deepEqual(difference(odd, usual), ['has text shaped like “, b, c,” in its output']);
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
    assert.deepEqual(new Explainer(corpus, 0).places(feature), [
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
        const textual = [...setAt(ofExecution, 0)].filter((feature) => families[feature] === 0);
        return textual.every((feature) => new Explainer(corpus, 0).places(feature).length > 0);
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
