import path from 'node:path';
import { groupBy } from '../../core/collections';
import { InputError } from '../../core/errors';
import { contentOf, hashOf } from '../corpus/content';
import { programFolder } from '../run/program';
import { findInputs, readInput, type FoundInputs, type InputFile } from './inputs';
import type { Capture } from './plan';
import { readPrevious } from '../corpus/previous';

type InputHashes = Map<string, string | undefined>;

async function inputHashes({ corpus, replaced, signal }: Capture): Promise<InputHashes> {
  const hashes: InputHashes = new Map();
  for await (const [record, place] of readPrevious(replaced)) {
    signal?.throwIfAborted();
    hashes.set(record.id, contentOf(record, 'input', corpus, place)?.hash);
  }
  return hashes;
}

/** A second batch may number its files as the first did, and adding it must not replace the first. */
async function refuseNamesakes(capture: Capture, { found, root }: FoundInputs, hashes: InputHashes): Promise<void> {
  const { corpus, recorded } = capture;
  const namesake = found.find(({ id, file }) => hashes.has(id) && hashes.get(id) !== hashOf(readInput(file)));
  if (!namesake || !recorded?.inputs.length) return;
  const earlier = await findInputs(recorded.inputs, programFolder(corpus, recorded), corpus);
  if (earlier.root === root) return;
  throw new InputError(
    `the corpus has another input called "${namesake.id}". ` +
      `To keep both, move the new inputs to a folder inside ${earlier.root}, and add ${earlier.root} itself`,
    { file: namesake.file },
  );
}

/** Naming a wider or a narrower folder changes every path. An input that the corpus has keeps its id, and its verdict. */
function withKnownIds(found: InputFile[], hashes: InputHashes): InputFile[] {
  const ids = new Set(found.map(({ id }) => id));
  const unclaimed = new Set([...hashes.keys()].filter((id) => !ids.has(id)));
  const keyOf = (id: string, hash?: string): string => `${hash} ${path.posix.basename(id)}`;
  const byContent = groupBy(unclaimed, (id) => keyOf(id, hashes.get(id)));
  return found.map(({ id, file }) => {
    if (hashes.has(id) || unclaimed.size === 0) return { id, file };
    const known = byContent
      .get(keyOf(id, hashOf(readInput(file))))
      ?.find((old) => unclaimed.has(old) && (id.endsWith(`/${old}`) || old.endsWith(`/${id}`)));
    if (known !== undefined) unclaimed.delete(known);
    return { id: known ?? id, file };
  });
}

/** The inputs, with ids that neither double nor displace the corpus's executions. */
export async function settleIds(capture: Capture, inputs: FoundInputs): Promise<InputFile[]> {
  const hashes = await inputHashes(capture);
  if (capture.onlyNew) await refuseNamesakes(capture, inputs, hashes);
  // Shards must agree on every id, and each knows only its own executions.
  return capture.shard ? inputs.found : withKnownIds(inputs.found, hashes);
}
