import { joinCommand } from '../../core/base/command-line';
import { shorten } from '../../core/base/text';
import type { Data } from '../../core/checks/documents';
import { generalise } from '../../core/crashes/crashes';
import type { GoldenCheck, MetamorphicCheck } from '../../core/settings/checks';
import { describeTransform } from '../../core/settings/transforms';
import type { CheckKind } from './check';
import { saysYes } from './commands';
import { NOT_APPLICABLE } from './judge-each';
import { describeComparison, ownSide, relate, samenessOf, type Sides } from './relate';
import type { Subject } from './subjects';

export const golden: CheckKind<GoldenCheck> = {
  describe: (check) => `The output is the same as that of ${joinCommand(check.command)}${describeComparison(check)}`,

  run: (check, context) =>
    relate(check, context, samenessOf(check, context), async (subject) => ({
      own: ownSide(subject),
      other: (seed) => subject.runVersion(check.command, subject.input, { seed }),
      title: 'Golden version',
      otherIsExpected: true,
    })),
};

const CLOSE_TOLERANCE = 1e-6;

/** "Close" means nothing without a tolerance. */
const withDefaults = (check: MetamorphicCheck): MetamorphicCheck =>
  check.expect === 'close' && (check.tolerance ?? check.relativeTolerance) === undefined
    ? { ...check, tolerance: CLOSE_TOLERANCE }
    : check;

function judgeByCommand(command: string[], subject: Subject): Sides['judge'] {
  return async (own, other) => {
    const files = { first: subject.masked(own).read(), second: subject.masked(other).read() };
    const outcome = await subject.run(command, subject.input, { files });
    if (saysYes(command, outcome)) return undefined;
    const message = shorten(outcome.output.toString().trim().split(/\r?\n/)[0]) || 'the relation does not hold';
    return { group: generalise(message), message };
  };
}

async function sidesOf(check: MetamorphicCheck, subject: Subject): Promise<Sides | typeof NOT_APPLICABLE> {
  const { transform, expect } = check;
  if (expect === 'idempotent' || expect === 'round-trip') {
    const output = await subject.output();
    const back = transform ? await subject.transform(transform, output) : output;
    const own = async (): Promise<Data> => output;
    return expect === 'round-trip'
      ? { own, other: async () => back, expected: subject.input, title: 'The output, turned back' }
      : { own, other: () => subject.runProgram(back, { isFollowUp: true }), otherInput: back, title: 'Second pass' };
  }
  const otherInput = await subject.changedInput(transform!);
  if (!otherInput) return NOT_APPLICABLE;
  return {
    own: ownSide(subject),
    other: (seed) => subject.runProgram(otherInput, { seed, isFollowUp: true }),
    otherInput,
    title: 'Transformed input',
    judge: Array.isArray(expect) ? judgeByCommand(expect, subject) : undefined,
  };
}

export const metamorphic: CheckKind<MetamorphicCheck> = {
  describe(check) {
    const { transform, expect } = check;
    const change = transform && describeTransform(transform);
    if (Array.isArray(expect)) return `After ${change}, ${joinCommand(expect)} accepts the two outputs.`;
    const sentences = {
      'same-output': `After ${change}, the output is the same`,
      close: `After ${change}, the output is close`,
      negated: `After ${change}, the output is negated`,
      idempotent: `Running the program on its own output${change ? `, after ${change},` : ''} changes nothing`,
      'round-trip': `The output, after ${change}, is the input again`,
    };
    return sentences[expect] + describeComparison(withDefaults(check));
  },

  run(check, context) {
    const sameness = samenessOf(withDefaults(check), context, check.expect === 'negated');
    return relate(check, context, sameness, (subject) => sidesOf(check, subject));
  },
};
