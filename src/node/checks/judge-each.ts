import path from 'node:path';
import { sum } from '../../core/base/collections';
import { InputError } from '../../core/base/errors';
import { plural } from '../../core/base/format';
import type { Difference } from '../../core/checks/difference';
import { Unreadable, type Data, type Pair } from '../../core/checks/documents';
import type { IndicatorRuns } from '../../core/checks/indicators';
import type { Findings, Violation } from '../../core/checks/result';
import { maskerOf } from '../../core/corpus/masks';
import { blankCredentials } from '../credentials/scan';
import { inParallel } from '../run/parallel';
import type { CheckContext } from './check';
import { CommandFailed, commandOptions, SignsOfLife } from './commands';
import { saveExhibit, type Shown } from './evidence';
import { Patterns } from './patterns';
import { ProgramCrashed, Subject } from './subjects';

/** A command that fails on this many inputs before it works on one is taken to be broken. */
const FAILURES_BEFORE_GIVING_UP = 30;

/** What a check made of one input. Without a difference, it holds. */
export interface Judgement extends Shown {
  difference?: Difference;
}

export const NOT_APPLICABLE = 'not applicable';

type Judge = (subject: Subject) => Promise<Judgement | typeof NOT_APPLICABLE>;

export const crashDifference = (crash: ProgramCrashed, on: string): Difference => ({
  group: `the program crashes on ${on}: ${crash.kind}`,
  message: crash.message,
});

function outdates(subject: Subject, output: Data | undefined, context: CheckContext): boolean {
  const captured = subject.pair.output;
  if (!output || !captured || output === captured) return false;
  // A program may print its input's path in full, where a check's run has it from the program's folder.
  const folder = commandOptions(context).cwd + path.sep;
  const [was, is] = [captured, output].map((data) =>
    (subject.masked(data).text() ?? data.read().join()).replaceAll(folder, ''),
  );
  return was !== is;
}

/** Judges inputs in parallel. What goes wrong with one input is noted, and the others go on. */
export async function judgeEach(
  { name, program, repeats }: { name: string; program?: string[]; repeats?: unknown },
  pairs: readonly Pair[],
  context: CheckContext,
  judge: Judge,
): Promise<Findings> {
  const findings = { checked: 0, errors: [], undecided: [], notes: [] } as Required<
    Pick<Findings, 'checked' | 'errors' | 'undecided' | 'notes'>
  >;
  const signs = new SignsOfLife();
  const shared = { context, signs, patterns: new Patterns(pairs, context), mask: maskerOf(context.settings), program };
  let graphs: { rank: number; indicators: IndicatorRuns[] } | undefined;
  let [finished, failed, notApplicable] = [0, 0, 0];

  async function judgeOne(position: number, signal: AbortSignal): Promise<Violation[]> {
    const { id } = pairs[position];
    const subject = new Subject(pairs[position], shared, signal);
    let judgement: Awaited<ReturnType<Judge>>;
    let hasCrashed = false;
    try {
      judgement = await judge(subject);
    } catch (error) {
      if (error instanceof Unreadable) {
        findings.undecided.push({ id, cause: error.message });
        return [];
      }
      if (!(error instanceof CommandFailed)) throw error;
      if (++failed === pairs.length || (failed >= FAILURES_BEFORE_GIVING_UP && finished === 0)) {
        throw new InputError(`For ${id}, ${error.message}`);
      }
      if (!(error instanceof ProgramCrashed)) {
        findings.errors.push({ id, cause: error.message });
        return [];
      }
      [judgement, hasCrashed] = [{ difference: crashDifference(error, 'the input') }, true];
    }
    if (!hasCrashed) finished++;
    if (judgement === NOT_APPLICABLE) {
      notApplicable++;
      return [];
    }
    findings.checked += context.corpus.weights[context.corpus.indexOf.get(id) ?? -1] ?? 1;
    const { difference, indicators, output } = judgement;
    const rank = difference ? position : pairs.length + position;
    if (indicators && rank < (graphs?.rank ?? Infinity)) graphs = { rank, indicators };
    if (!difference) return [];
    const exhibit = saveExhibit(context, subject.pair, judgement);
    const outdatesCapture = hasCrashed || (!repeats && outdates(subject, output, context)) || undefined;
    const [group, message] = [difference.group, difference.message].map(blankCredentials);
    return [{ id, group, message, exhibit, outdatesCapture }];
  }

  const { jobs, signal, progress } = context;
  const violations = await inParallel([...pairs.keys()], judgeOne, { title: name, jobs, signal, progress });
  signs.requireAll();
  if (notApplicable > 0) findings.notes.push(`The transformation left ${plural(notApplicable, 'input')} unchanged.`);
  const crashed = sum(context.corpus.crashGroups.map(({ crashes }) => crashes.length));
  if (crashed > 0) findings.notes.push(`It leaves out the corpus's ${plural(crashed, 'crash', 'crashes')}.`);
  return { ...findings, violations: violations.flat(), indicators: graphs?.indicators };
}
