import { realpathSync } from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../core/base/collections';
import { InputError } from '../../core/base/errors';
import type { CaptureSettings } from '../../core/settings/capture';
import { hashOf, isInside, withSlashes } from '../files/files';
import { programFolder } from '../run/program';
import { contentOf } from '../store/content';
import { readReplaced } from '../store/withheld';
import { asRecorded, basesOf, commonFolder, findInputs, readInput, type FoundInputs, type InputFile } from './inputs';
import type { Capture } from './plan';

type InputHashes = Map<string, string | undefined>;

async function inputHashes({ corpus, survey, signal }: Capture): Promise<InputHashes> {
  const hashes: InputHashes = new Map();
  for await (const [record, place] of readReplaced(corpus, survey)) {
    signal?.throwIfAborted();
    hashes.set(record.id, contentOf(record, 'input', corpus, place)?.hash);
  }
  return hashes;
}

/** The folders that a corpus's ids are paths from, as absolute paths. The first that holds an input counts. */
async function idFoldersOf(corpus: string, recorded?: CaptureSettings): Promise<string[]> {
  const cwd = programFolder(corpus, recorded);
  const listed = (recorded?.idFolders ?? []).map((folder) => path.resolve(cwd, folder));
  const bases = await basesOf(recorded?.inputs ?? [], cwd);
  const isAllListed = bases.every((base) => listed.some((folder) => isInside(folder, base)));
  return isAllListed ? listed : [...listed, commonFolder(bases)];
}

const folderOf = (file: string, folders: readonly string[]): string | undefined =>
  folders.find((folder) => file !== folder && isInside(folder, file));

function withIdsFrom(folders: readonly string[], { found, root }: FoundInputs): InputFile[] {
  if (folders.every((folder) => folder === root)) return found;
  return found.map(({ file }) => ({ id: withSlashes(path.relative(folderOf(file, folders) ?? root, file)), file }));
}

/** Gives the path that the input with an id has, or had: one that is gone is taken to have been in the first folder. */
export async function recordedInputFiles(corpus: string, settings: CaptureSettings): Promise<(id: string) => string> {
  const folders = await idFoldersOf(corpus, settings);
  const inputs = await findInputs(settings.inputs, programFolder(corpus, settings), realpathSync(corpus));
  const files = new Map(withIdsFrom(folders, inputs).map(({ id, file }) => [id, file]));
  return (id) => files.get(id) ?? path.join(folders[0] ?? inputs.root, id);
}

/** Two files with one id and different contents. */
function clashIn(found: readonly InputFile[]): [InputFile, InputFile] | undefined {
  for (const [first, ...others] of groupBy(found, ({ id }) => id).values()) {
    const other = others.find(({ file }) => !readInput(file).equals(readInput(first.file)));
    if (other) return [first, other];
  }
  return undefined;
}

/** A second batch may number its files as the first did, and adding it must not replace the first. */
function refuseNamesakes(found: readonly InputFile[], earlier: readonly string[], hashes: InputHashes): void {
  const namesake = found.find(
    ({ id, file }) => hashes.has(id) && !folderOf(file, earlier) && hashes.get(id) !== hashOf(readInput(file)),
  );
  if (!namesake) return;
  throw new InputError(
    `the corpus has another input called "${namesake.id}". ` +
      `To keep both, move the new inputs to a folder inside ${earlier[0]}, and add ${earlier[0]} itself`,
    { file: namesake.file },
  );
}

/**
 * A corpus may hold executions from a folder that it does not record. These are the folders that their ids start from,
 * for those of the named inputs that are such a folder.
 */
async function unrecordedFolders(
  capture: Capture,
  earlier: string[],
  inputs: FoundInputs,
  hashes: InputHashes,
): Promise<string[]> {
  const isRecorded = ({ file }: InputFile): boolean => folderOf(file, earlier) !== undefined;
  const claimed = new Set(
    withIdsFrom(earlier, inputs)
      .filter(isRecorded)
      .map(({ id }) => id),
  );
  const unclaimed = new Set([...hashes.keys()].filter((id) => !claimed.has(id)));
  const others = inputs.found.filter((input) => !isRecorded(input));

  function startOfIds(base: string): string[] {
    const files = others.filter(({ file }) => isInside(base, file));
    for (let folder = base; folder !== path.dirname(folder); folder = path.dirname(folder)) {
      const known = withIdsFrom([folder], { ...inputs, found: files, root: '' }).filter(({ id }) => unclaimed.has(id));
      // Names alone may be those of a second batch, unless they are all that the recorded folders leave unexplained.
      const explainsAll = known.length > 0 && known.length === unclaimed.size && unclaimed.size < hashes.size;
      if (explainsAll || known.some(({ id, file }) => hashes.get(id) === hashOf(readInput(file)))) return [folder];
    }
    return [];
  }
  return unclaimed.size === 0 ? [] : [...new Set((await basesOf(capture.named, capture.from)).flatMap(startOfIds))];
}

/** Inputs that were moved to a deeper or a shallower folder have other paths. An input that the corpus has keeps its id, and its verdict. */
function withKnownIds(found: InputFile[], hashes: InputHashes): InputFile[] {
  const ids = new Set(found.map(({ id }) => id));
  const unclaimed = new Set([...hashes.keys()].filter((id) => !ids.has(id)));
  const keyOf = (id: string, hash?: string): string => `${hash} ${path.posix.basename(id)}`;
  const byContent = groupBy(unclaimed, (id) => keyOf(id, hashes.get(id)));
  /** The folders that such inputs have gained at the start of their paths. */
  const gained = new Set<string>();
  const byName = (id: string): string | undefined =>
    [...gained]
      .filter((start) => id.startsWith(start))
      .map((start) => id.slice(start.length))
      .find((old) => unclaimed.has(old));
  function bySameContent(id: string, file: string): string | undefined {
    const known = byContent
      .get(keyOf(id, hashOf(readInput(file))))
      ?.find((old) => unclaimed.has(old) && (id.endsWith(`/${old}`) || old.endsWith(`/${id}`)));
    if (known !== undefined && id.endsWith(known)) gained.add(id.slice(0, -known.length));
    return known;
  }
  const claiming =
    (find: typeof bySameContent) =>
    ({ id, file }: InputFile): InputFile => {
      const known = hashes.has(id) || unclaimed.size === 0 ? undefined : find(id, file);
      if (known !== undefined) unclaimed.delete(known);
      return { id: known ?? id, file };
    };
  // An input that was edited too is known by its unchanged neighbours.
  return found.map(claiming(bySameContent)).map(claiming(byName));
}

/** For inputs that replace the record: the earlier folders under which the corpus knows some of them. */
function foldersStillInUse(earlier: string[], inputs: FoundInputs, hashes: InputHashes): string[] {
  const known = withIdsFrom(earlier, inputs).filter(({ id }) => hashes.has(id));
  const used = new Set(known.map(({ file }) => folderOf(file, earlier)));
  const folders = earlier.filter((folder) => used.has(folder));
  return clashIn(withIdsFrom(folders, inputs)) ? [] : folders;
}

/**
 * The inputs, with ids that neither double nor displace the corpus's executions, and the `idFolders` that give the same
 * ids next time. `named` are those of them that this capture was given.
 */
export async function settleIds(
  capture: Capture,
  inputs: FoundInputs,
  named?: FoundInputs,
): Promise<{ found: InputFile[]; idFolders?: string[] }> {
  const { corpus, settings, recorded, shard, onlyNew } = capture;
  const hashes = await inputHashes(capture);
  let earlier = await idFoldersOf(corpus, recorded);
  // Shards must agree on every id, and each knows only its own executions.
  if (named && !onlyNew && settings.inputs.join('\n') !== recorded?.inputs.join('\n'))
    earlier = shard ? [] : foldersStillInUse(earlier, inputs, hashes);
  const unrecorded = shard || !recorded ? [] : await unrecordedFolders(capture, earlier, inputs, hashes);
  earlier = [...earlier, ...unrecorded];
  const folders = named && !earlier.some((one) => isInside(one, named.root)) ? [...earlier, named.root] : [...earlier];
  const found = withIdsFrom(folders, inputs);
  if (onlyNew && earlier.length > 0) refuseNamesakes(found, earlier, hashes);
  const [first, other] = (folders.length > 1 && clashIn(found)) || [];
  if (first && other) {
    throw new InputError(`it would have the same id as ${first.file}. Rename one of them`, { file: other.file });
  }

  if (folders.at(-1) === inputs.root) folders.pop();
  const cwd = programFolder(corpus, settings);
  const isAbsolute = settings.inputs.some(path.isAbsolute);
  return {
    found: shard ? found : withKnownIds(found, hashes),
    idFolders: folders.length > 0 ? folders.map((folder) => asRecorded(folder, cwd, isAbsolute)) : undefined,
  };
}
