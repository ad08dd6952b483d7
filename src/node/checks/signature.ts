import { shellWord } from '../../core/base/command-line';
import { InputError } from '../../core/base/errors';
import type { Task } from '../../core/base/task';
import { shorten } from '../../core/base/text';
import { orUnreadable, Unreadable, type Data, type Pair } from '../../core/checks/documents';
import { finderOf, selectorName } from '../../core/checks/selectors';
import { describeSignature, signatureFor, type Reading } from '../../core/checks/signatures';
import type { Signature, SignatureCheck } from '../../core/settings/checks';
import { TimeLimit } from '../files/time-limit';
import { mentions, runCommand, type CommandOptions } from '../run/command';
import { inParallel } from '../run/parallel';
import type { Store } from '../store/store';
import type { CheckKind } from './check';
import { bytesData, commandOptions, saysYes, type CorpusPlace } from './commands';
import { judgeEach } from './judge-each';
import type { Reader } from './patterns';
import { subjectsOf } from './subjects';

const cannotRead = (unreadable: string): Reading => ({ matches: false, unreadable });

/** For a signature that is not a command. Call the reader within a time limit. */
function readerOf(signature: Signature): Reader<Reading> {
  const { on, invert = false } = signature;
  const find = finderOf(signature);
  function read(data: Data): Reading {
    const text = data.text();
    if (text === undefined) return cannotRead(`the ${on} is binary`);
    const found = orUnreadable(() => find(text, data.language));
    if (found instanceof Unreadable) return cannotRead(`the ${on} is ${found.message}`);
    const isFound = found !== undefined && !found.isFalse;
    return { matches: isFound !== invert, excerpt: isFound ? shorten(found.excerpt) : undefined };
  }
  return { name: selectorName(signature), read };
}

async function readByCommand(signature: Signature, pair: Pair, options: CommandOptions): Promise<Reading> {
  const { on, invert = false } = signature;
  // To the runner, {output} is a file that the command writes.
  const command = signature.command!.map((word) => word.replaceAll('{output}', '{result}'));
  const readsBoth = mentions(command, 'result');
  const side = readsBoth && mentions(command, 'input') ? 'input' : on;
  if (!pair[side] || (readsBoth && !pair.output)) return cannotRead(`it has no ${pair[side] ? 'output' : side}`);
  const outcome = await runCommand(
    command,
    { bytes: pair[side].read(), name: side === 'input' ? pair.id : `output.${options.outputExtension ?? 'txt'}` },
    { ...options, files: readsBoth ? { result: pair.output!.read() } : undefined },
  );
  const isFound = saysYes(signature.command!, outcome);
  return { matches: isFound !== invert, excerpt: shorten(outcome.output.toString().trim()) };
}

/** What a signature makes of each pair. A command that fails, or a pattern that runs away, stops it with an error. */
export function readSignature(
  place: CorpusPlace,
  signature: Signature,
  pairs: readonly Pair[],
  task: Task & { jobs?: number } = {},
): Promise<Reading[]> {
  if (signature.command) {
    const options = commandOptions(place);
    return inParallel(pairs, (pair, signal) => readByCommand(signature, pair, { ...options, signal }), {
      ...task,
      title: 'Matching',
    });
  }
  const { on } = signature;
  const { name, read } = readerOf(signature);
  return new TimeLimit(name).mapInTurns(
    pairs,
    (pair) => (pair[on] ? read(pair[on]) : cannotRead(`it has no ${on}`)),
    task,
  );
}

/** Tells whether one input and its output, which need not be in the corpus, show a symptom by its saved signature. */
export function symptomTest(
  store: Store,
  symptom: string,
): (
  run: { id: string; input: Buffer; output: Buffer; outputLanguage?: string },
  signal?: AbortSignal,
) => Promise<boolean> {
  const signature = signatureFor(store.reviewed, symptom)?.signature;
  if (!signature) {
    const advice = `Find one and apply it (carial signature ${shellWord(store.folder)} ${shellWord(symptom)} --suggest, then --apply)`;
    throw new InputError(`the symptom "${symptom}" has no signature. ${advice}`);
  }
  return async ({ id, input, output, outputLanguage }, signal) => {
    const pair = { id, input: bytesData(input), output: bytesData(output, outputLanguage) };
    return (await readSignature(store, signature, [pair], { signal }))[0].matches;
  };
}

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
