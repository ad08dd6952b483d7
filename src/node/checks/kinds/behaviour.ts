import { concludeBehaviour, keepsRule } from '../../../core/checks/behaviour/conclude';
import { describeBehaviour, describeDesired } from '../../../core/checks/behaviour/describe';
import { formatSigned, type BehaviourDetails, type Measurement } from '../../../core/checks/behaviour/outcome';
import type { BehaviourTest } from '../../../core/checks/behaviour/settings';
import { readPrediction } from '../../../core/checks/compare/formats';
import { Unreadable } from '../../../core/checks/documents';
import type { Findings } from '../../../core/checks/result';
import { pairOf, type Data } from '../../../core/checks/subject';
import { mean } from '../../../core/collections';
import { labelsOf } from '../../../core/corpus/labels';
import { InputError } from '../../../core/errors';
import { indicesOf } from '../../../core/explore/set';
import { formatNumber, plural } from '../../../core/format';
import { testedSets } from '../../sets/tested-sets';
import type { CheckContext, CheckKind } from '../check';
import { crashDifference, judgeEach, NOT_APPLICABLE, type Judgement } from '../judge-each';
import { ProgramCrashed, type Subject } from '../subjects';

/** Another corpus's model is tested on this corpus's sets. */
export type BehaviourContext = CheckContext & { setsOf?: string };

/** `isOfClassifier` says that outputs are predictions. */
type RunningTest = BehaviourTest & { isOfClassifier: boolean };

type Reading = (Judgement & Partial<Pick<Measurement, 'value' | 'after'>>) | typeof NOT_APPLICABLE;

async function measure(test: RunningTest, subject: Subject, output: Data): Promise<number> {
  const { label, matches, number, isOfClassifier } = test;
  const text = output.text() ?? '';
  if (label !== undefined) return Number(readPrediction(text).label === label);
  if (!number) {
    // A prediction's probabilities name every label, so a pattern for any of them would always match.
    const read = isOfClassifier ? readPrediction(text).label : text;
    return Number(subject.guard(() => new RegExp(matches!).test(read)));
  }
  const value = await subject.numberIn(output, number);
  if (!Number.isFinite(value * value)) throw new Unreadable('its number is too large');
  return value;
}

async function readOutput(test: RunningTest, subject: Subject): Promise<Reading> {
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

async function readChange(test: RunningTest, subject: Subject): Promise<Reading> {
  const input = await subject.transform(test.transform!);
  const isEdit = !Array.isArray(test.transform) && test.transform !== 'identity';
  if (isEdit && input.text() === subject.input.text()) return NOT_APPLICABLE;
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
async function readValue(test: RunningTest, subject: Subject, otherMean = NaN): Promise<Reading> {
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

function requireKnownLabel({ label, number, program }: BehaviourTest, { corpus }: CheckContext): void {
  const named = label ?? number?.probabilityOf;
  const labels = labelsOf(corpus);
  if (named === undefined || program || labels.length === 0 || labels.includes(named)) return;
  throw new InputError(`the model has no label "${named}". Choose one of: ${labels.slice(0, 50).join(', ')}`);
}

async function run(written: BehaviourTest, context: BehaviourContext): Promise<Findings> {
  const { corpus } = context;
  const test = { ...written, isOfClassifier: corpus.isClassifier };
  requireKnownLabel(test, context);
  const sets = await testedSets(context.setsOf ?? context.folder, test);
  const [own, others] = [indicesOf(corpus, sets.own), new Set(indicesOf(corpus, sets.others))];
  // The t-test needs two independent samples.
  const shared = new Set(own.filter((index) => others.has(index)));
  let unchanged = 0;

  async function readAll(indices: number[], read: (subject: Subject) => Promise<Reading>) {
    const chosen = indices.filter((index) => !shared.has(index)).sort((a, b) => corpus.costs[a] - corpus.costs[b]);
    const pairs = chosen.map((index) => pairOf(corpus.executions[index]));
    const byId = new Map<string, Measurement>();
    const findings = await judgeEach(test, pairs, context, async (subject) => {
      const reading = await read(subject);
      if (reading === NOT_APPLICABLE) unchanged++;
      if (reading === NOT_APPLICABLE || reading.value === undefined) return reading;
      const { id } = subject.pair;
      byId.set(id, { id, value: reading.value, after: reading.after, breaks: reading.difference && true });
      return reading;
    });
    return { findings, measurements: pairs.flatMap(({ id }) => byId.get(id) ?? []) };
  }

  const against = await readAll([...others], (subject) => readValue(test, subject));
  const otherMean = mean(against.measurements.map(({ value }) => value));
  const tested = await readAll(own, (subject) => {
    if (test.expect === 'output') return readOutput(test, subject);
    return test.against === undefined ? readChange(test, subject) : readValue(test, subject, otherMean);
  });
  const measurements = [...tested.measurements, ...against.measurements.map((one) => ({ ...one, isAgainst: true }))];
  const both = <K extends 'violations' | 'errors' | 'undecided'>(key: K) =>
    [tested.findings[key]!, against.findings[key]!].flat() as NonNullable<Findings[K]>;
  const [violations, undecided] = [both('violations'), both('undecided')];

  const measured = new Set(measurements.map(({ id }) => id));
  const crashes = violations.filter(({ id }) => !measured.has(id));
  const { effect, ...conclusion } = concludeBehaviour(test, measurements);
  if (undecided.length > 0) {
    conclusion.summary += ` ${plural(undecided.length, 'example')} could not be measured. For ${undecided[0].id}, ${undecided[0].cause}.`;
    if (conclusion.status === 'passed') conclusion.status = 'inconclusive';
  }
  const absent = [...new Set([...sets.own, ...sets.others])].filter((id) => !corpus.indexOf.has(id));
  const crashedIds = new Set(corpus.crashGroups.flatMap((group) => group.crashes.map(({ id }) => id)));
  const crashedInCapture = absent.filter((id) => crashedIds.has(id));
  if (crashedInCapture.length > 0) {
    conclusion.summary += ` ${plural(crashedInCapture.length, 'member')} crashed in the capture, such as ${crashedInCapture[0]}.`;
    if (conclusion.status === 'passed') conclusion.status = 'inconclusive';
  }
  if (crashes.length > 0) {
    conclusion.summary = `The program crashes on ${plural(crashes.length, 'example')}. ${conclusion.summary}`;
    conclusion.status = 'failed';
  }
  const leftOut = {
    'gone from the corpus': absent.length - crashedInCapture.length,
    'in both sets': shared.size,
    'unchanged by the transformation': unchanged,
  };
  const notes = Object.entries(leftOut).flatMap(([why, count]) =>
    count > 0 ? `Left out, as ${why}: ${plural(count, 'member')}.` : [],
  );
  return {
    checked: measurements.length + crashes.length,
    // The rule is about the mean, so a test that passes has no violations.
    violations: conclusion.status === 'passed' ? [] : violations,
    errors: both('errors'),
    undecided,
    notes,
    conclusion,
    details: { measurements, effect, setsStamp: sets.stamp } satisfies BehaviourDetails,
  };
}

export const behaviour: CheckKind<BehaviourTest> = { describe: describeBehaviour, run };
