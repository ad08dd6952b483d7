import assert from 'node:assert/strict';
import { range } from '../../../src/core/base/collections';
import { seededRandom } from '../../../src/core/base/random';
import { mean } from '../../../src/core/base/statistics';
import { MemoryLog } from '../../../src/core/review/log/entries';
import { ReviewedCorpus } from '../../../src/core/review/log/reviewed-corpus';
import { ReviewSession } from '../../../src/core/review/session/session';
import { drawNeeds, remainingRisk } from '../../../src/core/simulate/debugging';
import { scoresOf } from '../../../src/core/simulate/scores';
import { simulate } from '../../../src/core/simulate/simulate';
import { noisyReviewer, withOverhead } from '../../../src/core/simulate/truth';
import { play } from '../../support/engine';
import { answersOf, corpusOf, generatedCases, settings, subjectOf, trialOf } from '../../support/reviewing';

describe('a simulation', () => {
  // Ten executions of equal cost. Each of the first four fails: the risk is (3 x 2,000 + 64,000) / 10.
  const mild = { symptoms: ['mild'], severity: 'trivial' };
  const ten = subjectOf([mild, mild, mild, { symptoms: ['grave'], severity: 'blocker' }, ...Array(6).fill({})]);

  for (const strategy of ['adaptive', 'costhsal', 'random']) {
    it(`makes the choices of a real review with ${strategy}`, () => {
      const cases = generatedCases(300);
      const subject = subjectOf(cases);
      const trial = trialOf(subject, 7, strategy);
      trial.runTo(0.3);
      const session = new ReviewSession(new ReviewedCorpus(subject.corpus, settings, new MemoryLog()), {
        run: 'r',
        seed: 7,
        strategy,
      });
      const answers = new Map(answersOf(cases).map((answer) => [answer.id, answer]));
      const ids = play(session, (id) => answers.get(id) as never, trial.steps.length);
      assert.deepEqual(
        ids,
        trial.steps.map(({ index }) => `e${index}`),
      );
      assert.deepEqual(session.strategy.risk(), trial.strategy.risk());
    });
  }

  it('scores the risk left, the error and the interval', () => {
    const steps = [{ index: 3, symptoms: ['grave'], spent: 0.025 }];
    const risks = [
      { estimate: 3500, low: 0, high: 3500 },
      { estimate: 7000, low: 3500, high: 14_000 },
    ];
    assert.deepEqual(scoresOf(ten.corpus, ten.truth, [{ steps, risks }]), {
      riskLeft: (600 + 6400 / 4) / 7000,
      error: 0.25,
      covered: 0.5,
      width: 1,
    });
  });

  it('debugs from reviewed failures for free, then from the riskiest region, then in the order of the strategy', () => {
    const region = (name: string, estimate: number, members: number[]) => ({
      symptoms: [name],
      failures: 1,
      risk: { estimate, low: 0, high: 0 },
      likely: members.map((index) => ({ index, chance: 1 })),
    });
    const handover = { reviewed: [0], regions: [region('mild', 1, [9]), region('grave', 2, [3, 8])], further: [1, 2] };
    const curve = (mildNeeds: number) =>
      remainingRisk(
        ten.corpus,
        ten.truth,
        handover,
        new Map([
          ['mild', mildNeeds],
          ['grave', 1],
        ]),
        [0, 0.1, 0.2, 0.3],
      );
    assert.deepEqual(curve(1), [6400, 0, 0, 0]);
    assert.deepEqual(curve(2), [7000, 600, 600, 0]);
  });

  it('needs about lambda failures for a fix, and never more than there are', () => {
    const { truth } = subjectOf([...Array(50).fill(mild), { symptoms: ['grave'] }]);
    const needs = range(400).map((seed) => drawNeeds(truth, 10, seededRandom(seed)));
    assert.ok(Math.abs(mean(needs.map((each) => each.get('mild')!)) - 10) < 0.5);
    assert.ok(needs.every((each) => each.get('grave') === 1));
  });

  it('has a noisy reviewer who errs at the stated rates, with known symptoms only', () => {
    const { corpus, truth } = subjectOf(range(24_000).map((index) => (index < 4000 ? mild : {})));
    const answers = range(corpus.size).map(noisyReviewer(corpus, truth, 1));
    const missed = answers.slice(0, 4000).filter(({ failed }) => !failed);
    const invented = answers.slice(4000).filter(({ failed }) => failed);
    assert.ok(Math.abs(missed.length - 200) < 40 && Math.abs(invented.length - 50) < 20);
    assert.ok(invented.every(({ symptoms, loss, index }) => symptoms[0] === 'mild' && loss === 2000 && index >= 4000));
  });

  it('adds the median cost as overhead', () => {
    const { costs, totalCost } = withOverhead(corpusOf([{ cost: 1 }, { cost: 5 }, { cost: 100 }]));
    assert.deepEqual([...costs, totalCost], [6, 10, 105, 121]);
  });

  it('has no relative figure for a corpus with no risk', () => {
    const { corpus, truth } = subjectOf([{}, {}]);
    for (const { riskLeft, error, covered } of simulate(corpus, settings, truth, { seeds: 1 }).strategies) {
      assert.deepEqual([riskLeft, error, covered], [null, null, 1]);
    }
  });
});
