import fc from 'fast-check';
import assert from 'node:assert/strict';
import { range, sum } from '../../../src/core/base/collections';
import { seededRandom } from '../../../src/core/base/random';
import { mean } from '../../../src/core/base/statistics';
import { baselineStrategies } from '../../../src/core/strategies';
import { Evidence } from '../../../src/core/strategies/adaptive/evidence';
import { TriggerFinder } from '../../../src/core/strategies/adaptive/triggers';
import { generatedCases, settings, subjectOf, trialOf, type Case } from '../../support/reviewing';

const SEEDS = range(12);
const passing = generatedCases(1000).map((each): Case => ({ ...each, symptoms: [] }));

const holds = ({ low, high }, risk: number) => low <= risk && risk <= high;

/** The estimate after 15% of the cost, over corpora whose failures are drawn anew for each seed. */
function estimatesWhen(symptomsOf: (each: Case, random: () => number) => string[]) {
  const { corpus } = subjectOf(passing);
  const runs = SEEDS.map((seed) => {
    const random = seededRandom(seed, 99);
    const subject = subjectOf(
      passing.map((each) => ({ ...each, symptoms: symptomsOf(each, random) })),
      corpus,
    );
    const trial = trialOf(subject, seed);
    trial.runTo(0.15);
    const risk = trial.strategy.risk();
    return { ratio: risk.estimate / subject.truth.risk, held: holds(risk, subject.truth.risk) };
  });
  return { ratio: mean(runs.map(({ ratio }) => ratio)), held: mean(runs.map(({ held }) => Number(held))) };
}

describe('the adaptive estimate', () => {
  const plainCases: Record<string, [number, Parameters<typeof estimatesWhen>[0]]> = {
    '8% fail for no reason': [0.2, (_, random) => (random() < 0.08 ? ['a'] : [])],
    'half fail for no reason': [0.1, (_, random) => (random() < 0.5 ? ['a'] : [])],
    'all fail': [0.03, () => ['a']],
    'two symptoms mostly come together': [
      0.15,
      (_, random) => (random() < 0.3 ? ['a', 'b'].slice(random() < 0.2 ? 1 : 0) : []),
    ],
    'nearly every failure has a symptom of its own': [
      0.2,
      (_, random) => (random() < 0.15 ? [`${Math.floor(500 * random())}`] : []),
    ],
    'the chance of failing grows with the cost': [
      0.3,
      ({ cost }, random) => (random() < (cost! - 200) / 1000 ? ['a'] : []),
    ],
    'only costly executions fail': [0.2, ({ cost }) => (cost! > 500 ? ['a'] : [])],
  };
  for (const [name, [tolerance, symptomsOf]] of Object.entries(plainCases)) {
    it(`is about right, and its interval holds, when ${name}`, () => {
      const { ratio, held } = estimatesWhen(symptomsOf);
      assert.ok(Math.abs(ratio - 1) < tolerance, `the estimate is ${ratio} of the truth`);
      assert.ok(held >= 0.75, `the interval held ${held} of the time`);
    });
  }

  it('never says "no risk" while executions are unreviewed, and hides less as passes mount', () => {
    const trial = trialOf(subjectOf(passing));
    const risks = [0, 0.05, 0.3, 0.9].map((share) => (trial.runTo(share), trial.strategy.risk()));
    risks.forEach(({ low, high }, at) => {
      assert.equal(low, 0);
      assert.ok(high > 0 && (at === 0 || high < risks[at - 1].high));
    });
    assert.deepEqual(trial.strategy.regions(), []);
  });

  it('counts copies as many', () => {
    const lossy = (n: number): Case => ({ inputText: `a?.b ${n}`, outputText: `a ? .b ${n}`, symptoms: ['split'] });
    const riskWith = (copies: number) => {
      const subject = subjectOf([
        ...passing.slice(0, 300),
        ...range(20).map((n) => ({ ...lossy(n), cost: 300, copies })),
      ]);
      const trial = trialOf(subject);
      trial.runTo(0.1);
      return trial.strategy.risk().estimate / subject.truth.risk;
    };
    for (const copies of [0, 30]) assert.ok(Math.abs(riskWith(copies) - 1) < 0.2, `${copies}: ${riskWith(copies)}`);
  });

  it('does not take failures that a person picked for a sample', () => {
    const random = seededRandom(5);
    const subject = subjectOf(passing.map((each) => ({ ...each, symptoms: random() < 0.1 ? ['a'] : [] })));
    const { strategy } = trialOf(subject);
    const { outcomes, failures, risk } = subject.truth;
    const picked = failures.slice(0, 40);
    for (const outcome of picked) strategy.addVerdict({ ...outcome, selection: { move: 'chosen' } });
    for (const outcome of outcomes.slice(-150)) {
      strategy.addVerdict({ ...outcome, selection: { strategy: 'random', move: 'random', probability: 1 / 900 } });
    }
    assert.ok(holds(strategy.risk(), risk), JSON.stringify([strategy.risk(), risk]));
    assert.ok(strategy.risk().estimate < 1.5 * risk);
  });

  it('is not carried away by any one known failure, and keeps an unsure one out of its low end', () => {
    const subject = subjectOf(generatedCases(1000));
    const before = trialOf(subject).strategy.risk();
    for (const failure of subject.truth.failures) {
      const [sure, unsure] = [false, true].map((isUnsure) => {
        const { strategy } = trialOf(subject);
        strategy.addVerdict({ ...failure, unsure: isUnsure, selection: { move: 'known-failure' } });
        return strategy.risk();
      });
      assert.ok(holds(before, sure.estimate), JSON.stringify([before, sure]));
      assert.ok(sure.low > 0 && unsure.low === 0);
    }
  });

  for (const name of ['adaptive', 'costhsal', ...Object.keys(baselineStrategies)]) {
    it(`is ordered at every step, adds up over regions, and ends exact with no width, under ${name}`, () => {
      const text = fc.option(fc.string({ unit: fc.constantFrom(...'aB1 \n.<é😀\0'), maxLength: 12 }), {
        nil: undefined,
      });
      const anyCase = fc.record({
        inputText: text,
        outputText: text,
        profile: fc.dictionary(fc.constantFrom('a.js:1', 'a.js:2:f', 'opaque'), fc.constant(1)),
        cost: fc.integer({ min: 1, max: 5000 }),
        copies: fc.constantFrom(0, 0, 3),
        symptoms: fc.subarray(['a', 'b', 'c']),
        severity: fc.constantFrom('trivial', 'blocker'),
      });
      const property = fc.property(fc.array(anyCase, { minLength: 1, maxLength: 25 }), (cases) => {
        const subject = subjectOf(cases);
        const trial = trialOf(subject, 1, name);
        const { strategy } = trial;
        for (const share of [0, 0.1, 0.3, 0.6, 0.9, 1]) {
          trial.runTo(share);
          const [risk, regions] = [strategy.risk(), strategy.regions()];
          for (const { low, estimate, high } of [risk, ...regions.map((region) => region.risk)]) {
            assert.ok(
              0 <= low && low <= estimate && estimate <= high && high <= 64_000 + 1e-6,
              `${[low, estimate, high]}`,
            );
          }
          assert.ok(sum(regions.map((region) => region.risk.estimate)) <= risk.estimate + 1e-6);
          for (const chance of Object.values(strategy.outlook?.(100) ?? {})) assert.ok(chance >= 0 && chance <= 1);
          for (const { chance } of regions.flatMap(({ likely }) => likely)) assert.ok(chance > 0 && chance <= 1);
          strategy.doubts?.();
          strategy.highlights?.(0);
        }
        const { risk } = subject.truth;
        assert.equal(new Set(trial.steps.map(({ index }) => index)).size, cases.length);
        for (const end of Object.values(strategy.risk()))
          assert.ok(Math.abs(end - risk) < 1e-9, `${end} is not ${risk}`);
      });
      fc.assert(property, { seed: 4, numRuns: name === 'adaptive' ? 80 : 30 });
    });
  }

  it('finds the same triggers from the counts that it keeps as from counting afresh', () => {
    const { corpus, truth } = subjectOf(generatedCases(1500, 1, 'medium'));
    const evidence = new Evidence(corpus, settings);
    const finder = new TriggerFinder(evidence);
    truth.outcomes.forEach((outcome, i) => {
      const selection = i % 5 ? { strategy: 'adaptive', move: 'hunt' } : { move: 'chosen' };
      // One symptom with several triggers.
      evidence.add({ ...outcome, symptoms: outcome.failed ? ['wrong'] : [], unsure: i % 3 === 0, selection });
      if (i % 300 === 0) finder.explainAll();
    });
    const explain = () => finder.explainAll().map(({ triggers }) => triggers.map(({ candidates }) => candidates));
    const kept = explain();
    const [symptom] = evidence.openSymptoms();
    assert.ok(symptom.tally && kept[0].length > 1);
    symptom.tally = undefined;
    assert.deepEqual([explain(), explain()], [kept, kept]);
  });
});
