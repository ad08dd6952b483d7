import { orUnreadable, Unreadable } from '../../core/checks/documents';
import { finderOf, selectorName } from '../../core/checks/selectors';
import type { Reading } from '../../core/checks/signatures/preview';
import { signatureFor } from '../../core/checks/signatures/saved';
import type { Signature } from '../../core/checks/signatures/signature';
import { shorten, type Data, type Pair } from '../../core/checks/subject';
import { InputError } from '../../core/errors';
import { shellWord } from '../../core/shell-word';
import type { Task } from '../../core/task';
import type { Engine } from '../engine/engine';
import { mentions, runCommand, type CommandOptions } from '../run/command';
import { inParallel } from '../run/parallel';
import { bytesData, commandOptions, saysYes, type CorpusPlace } from './commands';
import type { Reader } from './patterns';
import { TimeLimit } from './time-limit';

const cannotRead = (unreadable: string): Reading => ({ matches: false, unreadable });

/** For a signature that is not a command. Call the reader within a time limit. */
export function readerOf(signature: Signature): Reader<Reading> {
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

export async function readByCommand(signature: Signature, pair: Pair, options: CommandOptions): Promise<Reading> {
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
  engine: Engine,
  symptom: string,
): (
  run: { id: string; input: Buffer; output: Buffer; outputLanguage?: string },
  signal?: AbortSignal,
) => Promise<boolean> {
  const signature = signatureFor(engine.reviewed, symptom)?.signature;
  if (!signature) {
    const suggest = `carial signature ${shellWord(engine.folder)} ${shellWord(symptom)} --suggest`;
    throw new InputError(`the symptom "${symptom}" has no signature. Find one, then add --apply: ${suggest}`);
  }
  return async ({ id, input, output, outputLanguage }, signal) => {
    const pair = { id, input: bytesData(input), output: bytesData(output, outputLanguage) };
    return (await readSignature(engine, signature, [pair], { signal }))[0].matches;
  };
}
