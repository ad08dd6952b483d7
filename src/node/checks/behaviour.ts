import { InputError } from '../../core/base/errors';
import { plural } from '../../core/base/format';
import { mean } from '../../core/base/statistics';
import { concludeBehaviour } from '../../core/checks/behaviour';
import type { BehaviourDetails, Measurement } from '../../core/checks/behaviour-outcome';
import { describeBehaviour } from '../../core/checks/describe-behaviour';
import { pairOf } from '../../core/checks/documents';
import type { Conclusion, Findings } from '../../core/checks/result';
import { labelsOf } from '../../core/corpus/corpus';
import { indicesOf } from '../../core/explore/set';
import type { BehaviourTest } from '../../core/settings/checks';
import { testedSets } from '../store/set-files';
import type { CheckContext, CheckKind } from './check';
import { judgeEach, NOT_APPLICABLE } from './judge-each';
import { readChange, readOutput, readValue, type Reading } from './read-example';
import type { Subject } from './subjects';

function requireKnownLabel({ label, number, program }: BehaviourTest, { corpus }: CheckContext): void {
  const named = label ?? number?.probabilityOf;
  const labels = labelsOf(corpus);
  if (named === undefined || program || labels.length === 0 || labels.includes(named)) return;
  throw new InputError(`the model has no label "${named}". Choose one of: ${labels.slice(0, 50).join(', ')}`);
}

async function run(written: BehaviourTest, context: CheckContext): Promise<Findings> {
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
  const { effect, status, summary } = concludeBehaviour(test, measurements);
  const conclusion: Conclusion = { status, headline: summary };
  const absent = [...new Set([...sets.own, ...sets.others])].filter((id) => !corpus.indexOf.has(id));
  const crashedIds = new Set(corpus.crashGroups.flatMap((group) => group.crashes.map(({ id }) => id)));
  const crashedInCapture = absent.filter((id) => crashedIds.has(id));
  if (crashedInCapture.length > 0) {
    conclusion.headline += ` ${plural(crashedInCapture.length, 'member')} crashed in the capture, such as ${crashedInCapture[0]}.`;
    if (conclusion.status === 'passed') conclusion.status = 'inconclusive';
  }
  if (undecided.length > 0) {
    conclusion.headline += ` ${plural(undecided.length, 'example')} could not be measured.`;
    conclusion.detail = `For ${undecided[0].id}, ${undecided[0].cause}.`;
    if (conclusion.status === 'passed') conclusion.status = 'inconclusive';
  }
  if (crashes.length > 0) {
    conclusion.headline = `The program crashes on ${plural(crashes.length, 'example')}. ${conclusion.headline}`;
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
