import { memoize } from '../../core/base/collections';
import { formatNumber } from '../../core/base/format';
import { keepsRule } from '../../core/checks/behaviour';
import { formatSigned, type Measurement } from '../../core/checks/behaviour-outcome';
import { describeDesired } from '../../core/checks/describe-behaviour';
import { Unreadable, type Data } from '../../core/checks/documents';
import { readPrediction } from '../../core/checks/formats';
import { selectorName } from '../../core/checks/selectors';
import type { BehaviourTest } from '../../core/settings/checks';
import { crashDifference, NOT_APPLICABLE, type Judgement } from './judge-each';
import type { Reader } from './patterns';
import { ProgramCrashed, type Subject } from './subjects';

/** `isOfClassifier` says that outputs are predictions. */
type RunningTest = BehaviourTest & { isOfClassifier: boolean };

/** What a behaviour test makes of one example. */
export type Reading = (Judgement & Partial<Pick<Measurement, 'value' | 'after'>>) | typeof NOT_APPLICABLE;

const matcherOf = memoize(({ matches, isOfClassifier }: RunningTest): Reader<boolean> => {
  const pattern = new RegExp(matches!);
  return {
    name: selectorName({ regex: matches }),
    // A prediction's probabilities name every label, so a pattern for any of them would always match.
    read: (output) => pattern.test(isOfClassifier ? readPrediction(output.text() ?? '').label : (output.text() ?? '')),
  };
});

async function measure(test: RunningTest, subject: Subject, output: Data): Promise<number> {
  const { label, number } = test;
  if (label !== undefined) return Number(readPrediction(output.text() ?? '').label === label);
  if (!number) return Number(await subject.read(matcherOf(test), output));
  const value = await subject.numberIn(output, number);
  if (!Number.isFinite(value * value)) throw new Unreadable('its number is too large');
  return value;
}

export async function readOutput(test: RunningTest, subject: Subject): Promise<Reading> {
  const output = await subject.output();
  const value = await measure(test, subject, output);
  const prediction = test.label === undefined ? undefined : readPrediction(output.text()!);
  const group = prediction ? `predicted as "${prediction.label}"` : 'not the desired output';
  const message = `it should ${describeDesired(test)}${prediction ? `, and is ${group}` : test.number ? `, and has ${value}` : ''}`;
  const probability = prediction?.probabilities?.[test.label!];
  return {
    output,
    value: typeof probability === 'number' ? probability : value,
    difference: value === (test.equals ?? 1) ? undefined : { group, message },
  };
}

export async function readChange(test: RunningTest, subject: Subject): Promise<Reading> {
  const input = await subject.changedInput(test.transform!);
  if (!input) return NOT_APPLICABLE;
  const output = await subject.output();
  const other: NonNullable<Judgement['other']> = { title: 'Transformed input', input };
  try {
    other.output = await subject.runProgram(input, { isFollowUp: true });
  } catch (error) {
    if (!(error instanceof ProgramCrashed)) throw error;
    return { output, other, difference: crashDifference(error, 'the transformed input') };
  }
  const [value, after] = [await measure(test, subject, output), await measure(test, subject, other.output)];
  const verb = after > value ? 'rises' : after < value ? 'falls' : 'stays the same';
  const group = keepsRule({ ...test, threshold: 0 }, after - value) ? `${verb} too little` : verb;
  const message = `it goes from ${formatNumber(value)} to ${formatNumber(after)} (${formatSigned(after - value)})`;
  return { output, other, value, after, difference: keepsRule(test, after - value) ? undefined : { group, message } };
}

/** An example is judged against the other set's mean, where there is one. */
export async function readValue(test: RunningTest, subject: Subject, otherMean = NaN): Promise<Reading> {
  const output = await subject.output();
  const value = await measure(test, subject, output);
  if (Number.isNaN(otherMean) || keepsRule(test, value - otherMean)) return { output, value };
  const side = Math.abs(value - otherMean) < (test.threshold ?? 0) ? 'near' : value > otherMean ? 'above' : 'not above';
  const group = `${side} the mean of "${test.against}"`;
  return {
    output,
    value,
    difference: { group, message: `${formatNumber(value)} is ${group}, ${formatNumber(otherMean)}` },
  };
}
