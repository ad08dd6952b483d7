import { diffLines } from 'diff';
import { shorten } from '../base/text';
import { describeTraits, traitsOfChange } from '../review/changes/kind-of-change';
import type { FormatName } from '../settings/checks';
import { orUnreadable, Unreadable, type Data } from './documents';
import { FORMATS, type Facts } from './formats';

const MOST_LINE_EDITS = 400;
const CONTEXT = 15;

/** What it takes for two outputs to be the same. */
export interface Sameness {
  format: FormatName;
  tolerance: number;
  relativeTolerance: number;
  /** Each number of the second is the opposite of the first's. */
  negated?: boolean;
}

type Tolerances = Pick<Sameness, 'tolerance' | 'relativeTolerance'>;

export interface Difference {
  /** The same for differences of one kind. */
  group: string;
  message: string;
}

export const isClose = (a: number, b: number, sameness: Tolerances): boolean => {
  const size = Math.max(Math.abs(a), Math.abs(b));
  // 1.1 - 1.0 is a shade over 0.1.
  const rounding = sameness.tolerance > 0 ? size * Number.EPSILON * 2 : 0;
  const allowed = Math.max(sameness.tolerance + rounding, sameness.relativeTolerance * size);
  return a === b || (size < Infinity && Math.abs(a - b) <= allowed);
};

export const showValue = (value: string | number | undefined): string =>
  typeof value === 'number' ? String(Number(value.toPrecision(10))) : shorten(value ?? 'missing', 60);

/** A place without its positions, which differ between executions that go wrong in one way. */
export const kindOfPlace = (place: string): string =>
  place.replace(/\[\d+\]| at epoch .*|(?<=^(number|weight)) \d+$/g, '');

export function factsOf(output: Data, sameness: Sameness, negate = false): Facts {
  const { format, tolerance, relativeTolerance, negated = false } = sameness;
  const text = output.text();
  if (text === undefined && format !== 'exact') throw new Unreadable('binary');
  const loosely = negated || tolerance > 0 || relativeTolerance > 0;
  const facts = FORMATS[format](text ?? output.read().join(), loosely);
  const numeric = negated ? [...facts].filter(([, value]) => typeof value === 'number') : [];
  if (negated && numeric.length === 0) throw new Unreadable('without a number to negate');
  if (negate) for (const [place, value] of numeric) facts.set(place, -value);
  return facts;
}

function textDifference(expected: string, actual: string): Difference {
  let at = 0;
  while (expected[at] === actual[at]) at++;
  const around = (text: string): string => JSON.stringify(text.slice(Math.max(0, at - CONTEXT), at + 2 * CONTEXT));
  const line = expected.slice(0, at).split('\n').length;
  // Only the first changed lines name the group, since a long output may go wrong in several ways.
  const parts = diffLines(expected, actual, { maxEditLength: MOST_LINE_EDITS });
  const start = parts?.findIndex(({ added, removed }) => added || removed) ?? 0;
  const hunk = parts?.slice(start, start + 2) ?? [];
  const [before, after] = [hunk.find(({ removed }) => removed), hunk.find(({ added }) => added)];
  return {
    group: parts
      ? describeTraits([...traitsOfChange(before?.value ?? '', after?.value ?? '')].sort())
      : 'most lines differ',
    message: `line ${line} has ${around(actual)} where ${around(expected)} was expected`,
  };
}

export function factsDifference(expected: Facts, actual: Facts, sameness: Tolerances): Difference | undefined {
  for (const place of new Set([...expected.keys(), ...actual.keys()])) {
    const [a, b] = [expected.get(place), actual.get(place)];
    if (typeof a === 'number' && typeof b === 'number' ? isClose(a, b, sameness) : a === b) continue;
    const how = a === undefined ? 'is extra' : b === undefined ? 'is missing' : 'differs';
    const [was, is] = showValue(a) === showValue(b) && typeof a === 'number' ? [a, b] : [showValue(a), showValue(b)];
    return {
      group: place === 'the label' ? `${was} becomes ${is}` : `${kindOfPlace(place)} ${how}`,
      message: a === undefined ? `${place} is extra: ${is}` : `${place} is ${is} where ${was} was expected`,
    };
  }
}

/** The first way in which `actual` departs from `expected`. It throws `Unreadable` if neither can be read. */
export function differenceBetween(expected: Data, actual: Data, sameness: Sameness): Difference | undefined {
  const [first, second] = [expected, actual].map((output, side) =>
    orUnreadable(() => factsOf(output, sameness, side === 0 && sameness.negated)),
  );
  if (first instanceof Unreadable && second instanceof Unreadable)
    throw new Unreadable(`the output is ${first.message}`);
  if (first instanceof Unreadable || second instanceof Unreadable) {
    const message = `one output is ${((first instanceof Unreadable ? first : second) as Unreadable).message}`;
    return { group: message.replace(/ \(.*/s, ''), message };
  }
  const difference = factsDifference(first, second, sameness);
  if (!difference || sameness.format !== 'exact') return difference;
  if (expected.text() === undefined || actual.text() === undefined) {
    return { group: 'binary outputs differ', message: 'the bytes differ' };
  }
  return textDifference(first.get('the output') as string, second.get('the output') as string);
}
