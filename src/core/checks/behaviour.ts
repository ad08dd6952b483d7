import { formatCount, formatShare, plural } from '../base/format';
import { pairedEffect, exactShare, unpairedEffect, widenedForShares, type Effect } from '../base/statistics';
import { DEFAULT_SHARE, DEFAULT_SIGNIFICANCE, type BehaviourTest } from '../settings/checks';
import { describeTTest, formatEffect, plottedValue, type Measurement } from './behaviour-outcome';
import type { CheckStatus } from './result';

/** With fewer, values can agree by luck, and an interval that rests on their spread means little. */
const FEWEST_EXAMPLES = 10;

/** Invariance is |difference| < e, and a directional test is d x difference > e. */
export function keepsRule({ expect, threshold = 0 }: BehaviourTest, difference: number): boolean {
  if (expect === 'invariant') return Math.abs(difference) < threshold;
  return (expect === 'higher' ? difference : -difference) > threshold;
}

/** It passes if all of the interval keeps the rule, and fails if none of it does. */
function statusOf(test: BehaviourTest, { estimate, low, high }: Effect): CheckStatus {
  const { expect, atLeast = DEFAULT_SHARE } = test;
  if (expect === 'output') {
    // No sample shows that a share is 1, so "all" is about the set's own members.
    if (atLeast === 1) return estimate === 1 ? 'passed' : 'failed';
    return low >= atLeast ? 'passed' : high < atLeast ? 'failed' : 'inconclusive';
  }
  const kept = [low, high, Math.min(Math.max(0, low), high)].map((difference) => keepsRule(test, difference));
  return kept.every(Boolean) ? 'passed' : kept.some(Boolean) ? 'inconclusive' : 'failed';
}

function effectIn(test: BehaviourTest, own: Measurement[], others: Measurement[]): Effect {
  const { significance = DEFAULT_SIGNIFICANCE } = test;
  if (test.expect === 'output') return exactShare(own.filter(({ breaks }) => !breaks).length, own.length, significance);
  const [values, otherValues] = [own.map(plottedValue), others.map(plottedValue)];
  const isPaired = test.against === undefined;
  const effect = isPaired ? pairedEffect(values, significance) : unpairedEffect(values, otherValues, significance);
  if ((test.label ?? test.matches) === undefined) return effect;
  const shareAt = (wanted: number, among: number[]): Effect =>
    exactShare(among.filter((value) => value === wanted).length, among.length, significance);
  // A mean change is the share that rose less the share that fell.
  return widenedForShares(effect, shareAt(1, values), isPaired ? shareAt(-1, values) : shareAt(1, otherValues));
}

function describeEffect(test: BehaviourTest, effect: Effect, own: number, others: number): string {
  const { expect, against, significance = DEFAULT_SIGNIFICANCE } = test;
  const [estimate, low, high] = [effect.estimate, effect.low, effect.high].map((value) => formatEffect(test, value));
  const interval = `(${formatShare(1 - 2 * significance)} interval ${low} to ${high})`;
  if (expect === 'output') return `${estimate} of ${plural(own, 'example')} have the desired output ${interval}.`;
  const what =
    against === undefined
      ? `The mean change over ${plural(own, 'example')}`
      : `The difference between the means of ${formatCount(own)} and ${plural(others, 'example')}`;
  const tTest = describeTTest(effect);
  const range = effect.low < effect.high ? ` ${interval}` : '';
  return `${what} is ${estimate}${range}${tTest ? `. ${tTest}` : ', with no spread for a t-test'}.`;
}

export function concludeBehaviour(
  test: BehaviourTest,
  measurements: readonly Measurement[],
): { status: CheckStatus; summary: string; effect?: Effect } {
  const own = measurements.filter(({ isAgainst }) => !isAgainst);
  const others = measurements.filter(({ isAgainst }) => isAgainst);
  const [smallest, count] =
    test.against !== undefined && others.length < own.length ? [test.against, others.length] : [test.set, own.length];
  const tooSmall = `Too few to tell: "${smallest}" gives ${plural(count, 'example')}, and a test needs ${FEWEST_EXAMPLES}.`;
  // One example is enough to show that not all have the desired output.
  const isRefuted = test.atLeast === 1 && own.some(({ breaks }) => breaks);
  if (count < 2 && !isRefuted) return { status: 'inconclusive', summary: tooSmall };
  const effect = effectIn(test, own, others);
  const found = describeEffect(test, effect, own.length, others.length);
  if (count < FEWEST_EXAMPLES && !isRefuted) return { status: 'inconclusive', summary: `${tooSmall} ${found}`, effect };
  const status = statusOf(test, effect);
  const doubt = status === 'inconclusive' ? ' The interval allows either answer: it takes more examples to tell.' : '';
  return { status, summary: found + doubt, effect };
}
