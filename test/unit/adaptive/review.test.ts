import assert from 'node:assert/strict';
import { nearest } from '../../../src/core/analysis/similarity';
import { range } from '../../../src/core/base/collections';
import { seededRandom } from '../../../src/core/base/random';
import { STRATEGIES } from '../../../src/core/strategies';
import type { BareVerdict, Strategy } from '../../../src/core/strategies/common/strategy';
import { generatedCases, settings, subjectOf, trialOf, type Case } from '../../support/reviewing';

// A formatter that splits `?.` in 30 of 630 executions. Those come first, and the others never hold a `?`.
const SPLIT = 30;
const cases: Case[] = generatedCases(630, 2).map(({ inputText, profile, cost }, index) =>
  index < SPLIT
    ? { inputText: `${inputText}a?.b`, outputText: `${inputText}a? .b`, profile, cost, symptoms: ['split'] }
    : { inputText, outputText: inputText, profile, cost },
);
const subject = subjectOf(cases);
const allOpen = () => new Uint8Array(cases.length).fill(1);

function after(
  indices: number[],
  change: (index: number) => Partial<BareVerdict> = () => ({}),
  options = {},
): Strategy {
  const strategy = STRATEGIES.adaptive.create(subject.corpus, settings, { seed: 1, ...options });
  for (const index of indices) {
    const selection = { strategy: 'adaptive', move: 'hunt' };
    strategy.addVerdict({ ...subject.truth.outcomes[index], selection, ...change(index) });
  }
  return strategy;
}
const passes = range(80).map((n) => 100 + n);
const PASS = { failed: false, symptoms: [], loss: 0 };

describe('the adaptive strategy', () => {
  it('hunts first where the program changed something rare, says so, and marks it', () => {
    const strategy = after([]);
    const { index, move, why } = strategy.next(allOpen(), seededRandom(1));
    assert.ok(index < SPLIT);
    assert.equal(move, 'hunt');
    assert.match(why, /new symptom: it (loses|gains) “[?. ]+” between input and output, like 29 other executions/);
    const marked = strategy.highlights!(index).map(({ side, start, end }) =>
      cases[index][`${side}Text`]!.slice(start, end),
    );
    assert.ok(marked.length > 0 && marked.every((text) => /[?. ]/.test(text) && text.length < 8), `${marked}`);
  });

  it('sizes a region from a few of its failures, and names the rest', () => {
    const [region] = after([...range(6), ...passes]).regions();
    assert.deepEqual(region.symptoms, ['split']);
    assert.ok(Math.abs(region.failures - SPLIT) < 4, `${region.failures}`);
    assert.ok(region.risk.low <= subject.truth.risk && subject.truth.risk <= region.risk.high);
    assert.deepEqual(
      region.likely.map(({ index }) => index).sort((a, b) => a - b),
      range(SPLIT).slice(6),
    );
  });

  it('finds the members of a region from known failures alone', () => {
    const [{ likely }] = after(range(4), () => ({ selection: { move: 'known-failure' } })).regions();
    assert.deepEqual(
      likely
        .filter(({ chance }) => chance > 0.4)
        .map(({ index }) => index)
        .sort((a, b) => a - b),
      range(SPLIT).slice(4),
    );
  });

  it('gives a failure that will show two symptoms to the region that has both', () => {
    const twice = cases.map((each, index) =>
      index >= 20 && index < 50
        ? {
            ...each,
            inputText: `#x ${each.inputText}`,
            outputText: `# x ${each.outputText}`,
            symptoms: [...(each.symptoms ?? []), 'hash'],
          }
        : each,
    );
    const both = subjectOf(twice);
    const { strategy } = trialOf(both);
    for (const index of [0, 1, 2, 20, 21, 40, 41, 42, ...passes]) {
      strategy.addVerdict({ ...both.truth.outcomes[index], selection: { strategy: 'adaptive', move: 'hunt' } });
    }
    const { likely } = strategy.regions().find(({ symptoms }) => symptoms.length === 2)!;
    assert.deepEqual(likely.map(({ index }) => index).sort(), range(30).slice(22));
  });

  it('allows that a lone failure is the only one of its kind', () => {
    const [{ risk }] = after([0, ...passes]).regions();
    assert.equal(risk.low, subject.truth.outcomes[0].loss / subject.corpus.totalWeight);
    assert.ok(risk.estimate > risk.low);
  });

  it('expects no more of a symptom where its signature has found it, and as much as before elsewhere', () => {
    const beyond = (matched) => {
      const matches = matched.map((index) => subject.truth.outcomes[index]);
      return after([...range(6), ...passes], undefined, { matches }).regions()[0].failures - 6;
    };
    assert.ok(beyond(range(SPLIT).slice(6)) < 0.5);
    assert.ok(Math.abs(beyond(range(18).slice(6)) - beyond([]) / 2) < 2);
  });

  it('weighs an unsure verdict less than a sure one', () => {
    const estimate = (verdict: Partial<BareVerdict> | undefined) =>
      after([...range(4), ...passes, ...(verdict ? [5] : [])], (index) => (index === 5 ? verdict! : {})).regions()[0]
        .failures;
    assert.ok(estimate(PASS) < estimate({ ...PASS, unsure: true }));
    assert.ok(estimate({ ...PASS, unsure: true }) < estimate(undefined));
  });

  it('doubts a pass that has the trigger, and a failure that lacks it', () => {
    const reviewed = [...range(12), ...range(300).map((n) => 100 + n)];
    assert.deepEqual(after(reviewed).doubts!(), []);
    const slips = { 3: PASS, 110: { failed: true, symptoms: ['split'], loss: 8000 } };
    const doubts = after(reviewed, (index) => slips[index] ?? {}).doubts!();
    assert.deepEqual(
      doubts.map(({ index }) => index),
      [3, 110],
    );
    assert.match(doubts[0].why, /It passed, but .* like 11 failures with “split”/);
  });

  it('offers executions like a given one, and only open ones', () => {
    const open = allOpen().fill(0, 1, 10);
    const similar = nearest(subject.corpus, 0, open, 5);
    assert.equal(similar.length, 5);
    assert.ok(
      similar.every((index) => index >= 10 && index < SPLIT),
      `${similar}`,
    );
  });

  it('expects less from more reviews as they mount, and more from more of them', () => {
    const trial = trialOf(subject);
    const [early, late] = [0.02, 0.5].map((share) => (trial.runTo(share), trial.strategy.outlook!(5000)));
    assert.ok(late.newSymptomChance < early.newSymptomChance / 3 && late.narrowing < early.narrowing);
    assert.ok(trial.strategy.outlook!(50_000).newSymptomChance > late.newSymptomChance);
  });

  it('moves from hunting to pursuit and survey, and chooses the same after a replay', () => {
    const { corpus, truth } = subjectOf(generatedCases(1500, 3, 'medium'));
    const create = () => STRATEGIES.adaptive.create(corpus, settings, { seed: 1 });
    const live = create();
    const open = new Uint8Array(corpus.size).fill(1);
    const log: BareVerdict[] = [];
    for (let step = 0; step < 300; step++) {
      const choice = live.next(open, seededRandom(1, step));
      if (step % 50 === 0) {
        const resumed = create();
        log.forEach((verdict) => resumed.addVerdict(verdict));
        assert.deepEqual(resumed.next(open, seededRandom(1, step)), choice);
        assert.deepEqual(resumed.risk(), live.risk());
      }
      assert.equal(choice.probability !== undefined, choice.move === 'survey');
      open[choice.index] = 0;
      log.push({ ...truth.outcomes[choice.index], selection: { strategy: 'adaptive', ...choice } });
      live.addVerdict(log.at(-1)!);
    }
    const moves = log.map(({ selection }) => selection.move);
    assert.ok(moves[0] === 'hunt' && !moves.slice(0, 10).includes('survey'), `${moves}`);
    assert.deepEqual(new Set(moves.slice(10)), new Set(['hunt', 'pursue', 'survey']));
  });
});
