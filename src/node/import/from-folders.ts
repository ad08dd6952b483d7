import path from 'node:path';
import { groupBy } from '../../core/base/collections';
import { InputError } from '../../core/base/errors';
import { quoteSome } from '../../core/base/format';
import { listFiles, stemsOf, type NamedFile } from './list-files';
import type { Draft, DraftExecution, Notes, SourceKind } from './table/draft';

/** Each is a folder or a glob. */
export interface FolderSource {
  inputs?: string;
  outputs: string;
  coverage?: string;
}

/** Systems differ in letter case and in how they store accents. */
const fold = (name: string): string => name.normalize().toLowerCase();

/** The names that a file may share with its execution, closest first: its own, then those of the folders above it. */
function keysOf(name: string): string[] {
  const keys = [];
  for (let at = name; at !== '.'; at = path.posix.dirname(at)) keys.push(...stemsOf(at));
  return keys;
}

/** Gives each file to the owner whose name it shares, apart from extensions. */
function matchByName(
  owners: NamedFile[],
  files: NamedFile[],
  what: string,
  notes: Notes,
): Map<NamedFile | undefined, NamedFile[]> {
  const stem = (name: string): string => stemsOf(name)[1] ?? name;
  const exact = [(name: string): string => name, stem].map((cut) => groupBy(owners, ({ name }) => cut(name)));
  const folded = [fold, (name: string): string => fold(stem(name))].map((cut) =>
    groupBy(owners, ({ name }) => cut(name)),
  );
  const ownerOf = ({ name, file }: NamedFile): NamedFile | undefined => {
    const found = keysOf(name)
      .flatMap((key) => [...exact.map((index) => index.get(key)), ...folded.map((index) => index.get(fold(key)))])
      .find(Boolean);
    if (!found || found.length === 1) return found?.[0];
    const names = found.map((owner) => owner.name);
    throw new InputError(`could belong to any of ${quoteSome(names)}. Start its name with the whole of one`, { file });
  };
  const matched = groupBy(files, ownerOf);
  const strays = matched.get(undefined)?.map(({ name }) => name) ?? [];
  if (strays.length === files.length) {
    throw new InputError(`no ${what} matches by name: compare "${files[0].name}" with "${owners[0].name}"`);
  }
  notes.list('Left out, since the name matches no execution', what, strays);
  return matched;
}

async function fromFolders(
  { inputs, outputs, coverage, out }: FolderSource & { out: string },
  notes: Notes,
): Promise<Draft> {
  const outputFiles = await listFiles(outputs, out);
  if (inputs !== undefined && path.resolve(inputs) === path.resolve(outputs)) {
    throw new InputError("inputs and outputs share a folder. Tell them apart with globs, such as 'cases/*.in'");
  }
  const owners = inputs === undefined ? outputFiles : await listFiles(inputs, out);
  const outputsOf = matchByName(owners, outputFiles, 'output', notes);
  const coverageOf =
    coverage === undefined ? undefined : matchByName(owners, await listFiles(coverage, out), 'coverage file', notes);
  const names = (files: NamedFile[]): string[] => files.map(({ name }) => name);
  const complete = owners.filter((owner) => outputsOf.has(owner));
  notes.list('Left out for lack of an output', 'input', names(owners.filter((owner) => !outputsOf.has(owner))));
  if (coverageOf) notes.list('Without coverage', 'execution', names(complete.filter((one) => !coverageOf.has(one))));

  const executions = complete.map((owner): DraftExecution => {
    const found = outputsOf.get(owner)!;
    if (found.length > 1) {
      const advice = "Choose outputs of one kind (--outputs 'out/**/*.html')";
      throw new InputError(`has several outputs: ${quoteSome(names(found))}. ${advice}`, { file: owner.file });
    }
    return {
      record: { id: owner.name, input: inputs === undefined ? undefined : owner.file, output: found[0].file },
      coverageFiles: coverageOf?.get(owner)?.map(({ file }) => file),
    };
  });
  return { executions };
}

export const folderSource: SourceKind<FolderSource> = {
  label: 'Folders',
  detail: 'Outputs, with inputs and coverage files of the same names',
  main: { key: 'outputs', label: 'Choose the folder of outputs', kind: 'folder' },
  others: [
    { key: 'inputs', label: 'Folder of inputs', kind: 'folder' },
    { key: 'outputs', label: 'Folder of outputs', kind: 'folder' },
    { key: 'coverage', label: 'Folder of coverage files', kind: 'folder' },
  ],
  read: fromFolders,
};
