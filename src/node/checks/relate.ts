import { range } from '../../core/base/collections';
import { formatCount, formatNumber, plural } from '../../core/base/format';
import { drawBelow } from '../../core/base/random';
import { differenceBetween, factsOf, type Sameness } from '../../core/checks/difference';
import { orUnreadable, textData, Unreadable, type Data } from '../../core/checks/documents';
import { indicatorGraph, type IndicatorRuns } from '../../core/checks/indicators';
import { differenceInRuns, runsNeeded } from '../../core/checks/repeated-runs';
import type { Findings } from '../../core/checks/result';
import type { RelationSettings } from '../../core/settings/checks';
import type { CheckContext } from './check';
import { crashDifference, judgeEach, NOT_APPLICABLE, type Judgement } from './judge-each';
import { ProgramCrashed, subjectsOf, type Subject } from './subjects';

const SEEDS = 2 ** 31 - 1;

/** One of the two things that a relation compares. A seed is given only for repeated runs. */
export type Side = (seed?: number) => Promise<Data>;

export interface Sides {
  /** The program on the input. */
  own: Side;
  other: Side;
  title: string;
  otherInput?: Data;
  /** The other side is what is expected, as a golden version is. */
  otherIsExpected?: boolean;
  /** What the other side should equal, if not the program's output. */
  expected?: Data;
  /** In place of a comparison. */
  judge?: (own: Data, other: Data) => Promise<Judgement['difference']>;
}

export const ownSide =
  (subject: Subject): Side =>
  (seed) =>
    seed === undefined ? subject.output() : subject.runProgram(subject.input, { seed });

export function samenessOf(check: RelationSettings, { corpus }: CheckContext, negated = false): Sameness {
  const { compare, number, tolerance, relativeTolerance, repeats } = check;
  const isLoose = (tolerance ?? relativeTolerance) !== undefined;
  const ofClassifier =
    corpus.isClassifier && !check.data && !negated ? (isLoose ? 'probabilities' : 'label') : undefined;
  return {
    format: number ? 'numbers' : (compare ?? ofClassifier ?? (isLoose || negated || repeats ? 'numbers' : 'exact')),
    tolerance: tolerance ?? 0,
    relativeTolerance: relativeTolerance ?? 0,
    negated,
  };
}

/** Ends a check's sentence. */
export function describeComparison({
  compare,
  number,
  tolerance,
  relativeTolerance,
  repeats,
}: RelationSettings): string {
  const within = [tolerance && String(tolerance), relativeTolerance && `${formatNumber(relativeTolerance * 100)}%`];
  return [
    number ? ', by one number in it' : compare && compare !== 'exact' && `, read as ${compare}`,
    within.some(Boolean) && `, within ${within.filter(Boolean).join(' or ')}`,
    repeats &&
      `, over ${repeats.runs} runs each with a false-alarm rate of ${formatNumber(repeats.falseAlarmRate * 100)}%`,
    '.',
  ]
    .filter(Boolean)
    .join('');
}

function chartable(title: string, logs: Data[]): IndicatorRuns[] {
  const graphs = orUnreadable(() => logs.map((log) => indicatorGraph(log.text() ?? '')));
  return graphs instanceof Unreadable ? [] : [{ title, graphs }];
}

async function compareSides(
  subject: Subject,
  sides: Sides,
  { repeats, number }: RelationSettings,
  sameness: Sameness,
  level: number,
): Promise<Judgement> {
  const { title, otherInput, otherIsExpected, judge } = sides;
  async function inTurn<T>(items: T[], work: (item: T) => Promise<Data>): Promise<Data[]> {
    const outputs = [];
    for (const item of items) outputs.push(await work(item));
    return outputs;
  }
  // Every run has a seed of its own: the test needs the two sides to be independent.
  const seeds = (): (number | undefined)[] =>
    repeats ? range(repeats.runs).map(() => 1 + drawBelow(subject.random, SEEDS)) : [undefined];
  const own = await inTurn(seeds(), sides.own);
  let other: Data[];
  try {
    other = await inTurn(seeds(), sides.other);
  } catch (error) {
    if (!(error instanceof ProgramCrashed)) throw error;
    const difference = crashDifference(error, 'the second input');
    return { difference, output: own[0], other: { title, input: otherInput } };
  }
  const shown = {
    output: own[0],
    other: { title, input: otherInput, output: other[0] },
    indicators:
      sameness.format === 'indicators' ? [...chartable('Original', own), ...chartable(title, other)] : undefined,
  };
  if (judge) return { ...shown, difference: await judge(own[0], other[0]) };

  const read = (outputs: Data[]): Promise<Data[]> | Data[] =>
    number ? inTurn(outputs, async (output) => textData(String(await subject.numberIn(output, number)))) : outputs;
  const [first, second] = [await read(sides.expected ? [sides.expected] : own), await read(other)];
  const [expected, actual] = (otherIsExpected ? [second, first] : [first, second]).map((outputs) =>
    outputs.map((output) => subject.masked(output)),
  );
  if (!repeats) return { ...shown, difference: differenceBetween(expected[0], actual[0], sameness) };
  const facts = (outputs: Data[], negate?: boolean): ReturnType<typeof factsOf>[] =>
    outputs.map((output) => factsOf(output, sameness, negate));
  const test = { level, sameness, random: subject.random };
  return { ...shown, difference: differenceInRuns(facts(expected, sameness.negated), facts(actual), test) };
}

/** Checks that two sides agree for every input: in one run, or statistically over repeated runs. */
export async function relate(
  check: RelationSettings,
  context: CheckContext,
  sameness: Sameness,
  sidesOf: (subject: Subject) => Promise<Sides | typeof NOT_APPLICABLE>,
): Promise<Findings> {
  const pairs = subjectsOf(check, context);
  // The stated rate is for the whole check, so its inputs share it.
  const level = (check.repeats?.falseAlarmRate ?? 1) / Math.max(1, pairs.length);
  const needed = check.repeats && runsNeeded(level);
  if (check.repeats && check.repeats.runs < (needed ?? Infinity)) {
    const remedy = needed ? `It takes ${formatCount(needed)} runs, or a smaller "sample"` : 'Give a smaller "sample"';
    const headline = `${check.repeats.runs} runs cannot show a difference at this false-alarm rate over ${plural(pairs.length, 'input')}. ${remedy}.`;
    return { checked: 0, violations: [], conclusion: { status: 'inconclusive', headline } };
  }
  const findings = await judgeEach(check, pairs, context, async (subject) => {
    const sides = await sidesOf(subject);
    return sides === NOT_APPLICABLE ? sides : compareSides(subject, sides, check, sameness, level);
  });
  return { ...findings, details: check.repeats };
}
