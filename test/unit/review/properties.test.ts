import fc from 'fast-check';
import assert from 'node:assert/strict';
import { pickNames } from '../../../src/cli/review/failure-form';
import { parseBudget } from '../../../src/core/base/command-line';
import { InputError } from '../../../src/core/base/errors';
import { tidyName } from '../../../src/core/base/near-name';
import { logEntrySchema, MemoryLog } from '../../../src/core/review/log/entries';
import { ReviewedCorpus } from '../../../src/core/review/log/reviewed-corpus';
import { applySignature, renameSymptoms, setSeverity, splitSymptom } from '../../../src/core/review/log/symptom-edits';
import { severityNamed } from '../../../src/core/settings/settings';
import { forAll, textOf } from '../../support/property';
import { corpusOf, settings } from '../../support/reviewing';

function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

describe('what a reviewer types', () => {
  it('gives the budget that it says', () => {
    const count = fc.integer({ min: 1, max: 100 });
    const spelling = (...units) => fc.constantFrom(...units.flatMap((unit) => [unit, ` ${unit.toUpperCase()} `]));
    const units = fc.tuple(
      spelling('h', 'hour', 'hours'),
      spelling('m', 'min', 'mins', 'minute', 'minutes'),
      spelling('s', 'sec', 'secs', 'second', 'seconds'),
    );
    forAll(count, count, count, units, (a, b, c, [h, m, s]) => {
      assert.deepEqual(parseBudget(` ${a} `), { unit: 'count', limit: a });
      assert.deepEqual(parseBudget(`${a}%`), { unit: 'share', limit: a / 100 });
      assert.deepEqual(parseBudget(`${a}.5${h}${b}${m}${c}${s}`), {
        unit: 'ms',
        limit: (((a + 0.5) * 60 + b) * 60 + c) * 1000,
      });
    });
  });

  it('gives a budget above 0, or is refused', () => {
    forAll(fc.string({ unit: fc.constantFrom(...'019.,%- hmse'), maxLength: 5 }), (text) => {
      const budget = unlessRefused(() => parseBudget(text));
      if (budget)
        assert.ok(
          budget.limit > 0 && budget.limit < (budget.unit === 'share' ? 1.001 : Infinity) && !/[-,]/.test(text),
        );
    });
  });

  it('names a severity in any letter case, and no other', () => {
    forAll(fc.constantFrom(...settings.severities), fc.string({ minLength: 1 }), (severity, more) => {
      assert.equal(severityNamed(settings, ` ${severity.name.toUpperCase()}\t`), severity);
      assert.throws(() => severityNamed(settings, `${severity.name}${more}.`), /unknown severity/);
    });
  });

  it('picks known symptoms by number and new ones by name', () => {
    const known = ['a', 'b', 'c'];
    const name = textOf(...'x1 ,').map((text) => `new${text}`.trim());
    forAll(
      fc.array(fc.oneof(fc.array(fc.nat(4), { minLength: 1 }), name)),
      fc.constantFrom(' ', ', '),
      (parts, comma) => {
        const typed = parts.map((part) => (Array.isArray(part) ? part.join(comma) : part)).join(' ; ');
        const names = parts.flat().map((part) => (typeof part === 'number' ? known[part - 1] : part));
        assert.deepEqual(pickNames(typed, known), names.includes(undefined) ? undefined : names);
      },
    );
  });

  it('is the same symptom whatever its spacing and its form of accents', () => {
    forAll(
      textOf(...'aé \t\n\u00a0'),
      (text) => tidyName(` ${text.normalize('NFD').replaceAll(' ', '  ')}`) === tidyName(text),
    );
  });
});

describe('the state of a review', () => {
  const corpus = corpusOf(Array.from({ length: 6 }, (_, i) => ({ inputText: `in ${i}`, outputText: `out ${i}` })));
  const [index, symptom] = [fc.nat(corpus.size - 1), fc.constantFrom('a', 'b', 'c')];
  const severity = fc.constantFrom('minor', 'major', 'blocker');
  const verdict = fc.record({
    id: index.map((i) => `e${i}`),
    verdict: fc.constantFrom('pass', 'fail', 'fail', 'skip'),
    symptoms: fc.uniqueArray(symptom, { minLength: 1, maxLength: 2 }),
    severity: fc.option(severity, { nil: undefined }),
  });
  const act = fc.oneof(
    {
      arbitrary: fc.tuple(fc.constant('judge'), fc.array(verdict, { minLength: 1, maxLength: 2 }), fc.boolean()),
      weight: 4,
    },
    fc.tuple(fc.constant('rename'), fc.uniqueArray(symptom, { minLength: 1 }), symptom),
    fc.tuple(fc.constant('split'), symptom, symptom, index),
    fc.tuple(fc.constant('severity'), symptom, severity),
    fc.tuple(fc.constant('signature'), symptom, fc.uniqueArray(index)),
  );
  const ACTS = {
    judge: (reviewed, answers, settles) =>
      reviewed.record(answers.map((answer) => ({ answer, circumstances: { selection: { move: 'chosen' }, settles } }))),
    rename: renameSymptoms,
    split: (reviewed, from, to, i) => splitSymptom(reviewed, from, to, [`e${i}`]),
    severity: setSeverity,
    signature: (reviewed, symptom, matches) => applySignature(reviewed, { symptom, description: '', matches }),
    undo: (reviewed) => reviewed.undo(),
  };
  const open = (reviewer, entries) => new ReviewedCorpus(corpus, settings, new MemoryLog(reviewer, entries));
  const perform = (reviewed, [name, ...args]) => unlessRefused(() => ACTS[name](reviewed, ...args));
  const gist = ({ state }) => ({
    verdictList: state.verdictList.map(({ index, symptoms, loss, selection }) => [index, symptoms, loss, selection]),
    symptoms: state.symptoms(),
    signed: state.signedSymptoms,
    skips: [...state.skips.keys()],
    disagreements: state.disagreements().map((verdicts) => verdicts.map(({ entry }) => entry.entry)),
  });

  it('is the same kept up to date as replayed from the written log, for two reviewers', () => {
    const step = fc.tuple(fc.nat(1), fc.oneof({ arbitrary: act, weight: 5 }, fc.constant(['undo'])));
    forAll(fc.array(step, { maxLength: 20, size: 'max' }), (steps) => {
      const entries = [];
      const reviewers = [open('first', entries), open('second', entries)];
      const risk = (reviewed) => reviewed.model({ name: 'random', setup: { seed: 1 } }).risk();
      for (const [who, step] of steps) {
        perform(reviewers[who], step);
        // What is asked for along the way is kept, and must be kept up to date.
        risk(reviewers[0]);
        gist(reviewers[0]);
      }
      const written = JSON.parse(JSON.stringify(entries));
      const replayed = open(
        'third',
        written.map((entry) => logEntrySchema.parse(entry)),
      );
      for (const reviewed of reviewers) assert.deepEqual(gist(reviewed), gist(replayed));
      assert.deepEqual(risk(reviewers[0]), risk(replayed));
    });
  });

  it('goes back through every earlier state as actions are undone', () => {
    forAll(fc.array(act, { maxLength: 15, size: 'max' }), (steps) => {
      const reviewed = open('first', []);
      const earlier = [];
      for (const step of steps) {
        const [before, { length }] = [gist(reviewed), reviewed.log.entries];
        perform(reviewed, step);
        if (reviewed.log.entries.length > length) earlier.unshift(before);
      }
      for (const before of earlier) {
        reviewed.undo();
        assert.deepEqual(gist(reviewed), before);
      }
      assert.throws(() => reviewed.undo(), /nothing to undo/);
    });
  });
});
