import { Unreadable } from '../../../core/checks/documents';
import { describeSignature } from '../../../core/checks/signatures/describe';
import type { SignatureCheck } from '../../../core/checks/signatures/signature';
import type { CheckKind } from '../check';
import { commandOptions } from '../commands';
import { judgeEach } from '../judge-each';
import { readByCommand, readerOf } from '../match-signature';
import { subjectsOf } from '../subjects';

export const signature: CheckKind<SignatureCheck> = {
  describe: (check) => `No execution shows "${check.symptom ?? check.name}", where ${describeSignature(check)}.`,

  run(check, context) {
    const read = check.command ? undefined : readerOf(check);
    const options = commandOptions(context);
    return judgeEach(check, subjectsOf({}, context), context, async (subject) => {
      const needsOutput = check.on === 'output' || check.command?.some((word) => word.includes('{output}'));
      const pair = needsOutput ? { ...subject.pair, output: await subject.output() } : subject.pair;
      const data = pair[check.on];
      if (read && !data) throw new Unreadable(`it has no ${check.on}`);
      const { matches, excerpt, unreadable } = read
        ? await subject.read(read, data!)
        : await readByCommand(check, pair, { ...options, signal: subject.signal });
      if (unreadable) throw new Unreadable(unreadable);
      const group = check.symptom ?? check.name;
      return { output: pair.output, difference: matches ? { group, message: excerpt || group } : undefined };
    });
  },
};
