import { joinCommand } from '../../../core/capture/command-line';
import type { GoldenCheck } from '../../../core/checks/oracle-settings';
import type { CheckKind } from '../check';
import { describeComparison, ownSide, relate, samenessOf } from '../relate';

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
