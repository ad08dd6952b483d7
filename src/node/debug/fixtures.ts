import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, rename, rm, rmdir } from 'node:fs/promises';
import path from 'node:path';
import { groupBy } from '../../core/base/collections';
import { InputError } from '../../core/base/errors';
import { jsonText, regionName } from '../../core/base/format';
import type { Task } from '../../core/base/task';
import type { Execution } from '../../core/corpus/corpus';
import type { Region } from '../../core/review/risk/regions';
import { DEFAULT_FIXTURES, describeLeftOut, type Exported } from '../../protocol/report';
import { screenOf } from '../credentials/screen';
import { fileError, writeWhole } from '../files/files';
import type { Store } from '../store/store';
import { shrinkInput } from './shrink-input';

export interface FixtureOptions {
  /** A new or empty folder. */
  folder: string;
  count?: number;
  shrink?: boolean;
}

/** An id's last part, with only what is safe in any file system, shell or launch configuration. */
export const plainFileName = (id: string): string =>
  path.posix
    .basename(id)
    .replace(/[^\w.-]+|^\.+/g, '_')
    .slice(-80) || 'input';

/** Writes a region's smallest failures, each with its wrong output. The folder appears whole. */
export async function writeFixtures(
  store: Store,
  region: Region,
  options: FixtureOptions,
  task: Task = {},
): Promise<Exported> {
  const { corpus, reviewed, settings } = store;
  const { confirmed, machineChecked } = region.members();
  const failures = [...confirmed, ...machineChecked].map((id) => corpus.executions[reviewed.indexOf(id)]);
  const screen = screenOf(settings);
  const bySize = [...groupBy(failures, ({ input }) => input?.hash).values()]
    .map(([first]) => first)
    .filter(({ input }) => input)
    .sort((a, b) => a.input!.bytes - b.input!.bytes);
  if (bySize.length === 0) throw new InputError(`"${regionName(region.symptoms)}" has no failure with an input`);

  async function shareableBytes(execution: Execution): Promise<{ input: Uint8Array; output?: Uint8Array } | undefined> {
    if (screen.isPrivate(execution)) return undefined;
    if (!options.shrink) return { input: execution.input!.read(), output: execution.output?.read() };
    const shrunk = await shrinkInput(store, execution.id, task);
    // On the shorter input, the program may print what it did not before.
    const isAllowed = settings.notCredentials?.includes(execution.id);
    return !isAllowed && shrunk.output && screen.kindInBytes(shrunk.output) ? undefined : shrunk;
  }

  const folder = path.resolve(options.folder);
  const draft = path.join(path.dirname(folder), `.${randomUUID()}.tmp`);
  try {
    if (existsSync(folder) && (await readdir(folder)).length > 0)
      throw new InputError('the folder is not empty. Name a new one', { file: folder });
    const fixtures = [];
    let withheld = 0;
    for (const execution of bySize) {
      if (fixtures.length === (options.count ?? DEFAULT_FIXTURES)) break;
      const { id, prediction } = execution;
      const bytes = await shareableBytes(execution);
      if (!bytes) {
        withheld++;
        continue;
      }
      const name: string = `${fixtures.length + 1}-${plainFileName(id)}`;
      const files = {
        input: `inputs/${name}`,
        wrongOutput: bytes.output && `wrong-outputs/${name}.${settings.capture?.outputExtension ?? 'txt'}`,
      };
      await writeWhole(path.join(draft, files.input), bytes.input);
      if (bytes.output) await writeWhole(path.join(draft, files.wrongOutput!), bytes.output);
      fixtures.push({
        id,
        ...files,
        predicted: prediction?.label,
        label: reviewed.state.verdicts.get(reviewed.indexOf(id))?.label,
      });
    }
    if (fixtures.length === 0) throw new InputError(`no failure can be exported.${describeLeftOut({ withheld })}`);
    const manifest = {
      symptoms: region.symptoms,
      severity: region.severity,
      command: settings.capture?.command && screen.blankCommand(settings.capture.command),
      fixtures,
    };
    await writeWhole(path.join(draft, 'fixtures.json'), `${jsonText(manifest)}\n`);
    if (existsSync(folder)) await rmdir(folder);
    await rename(draft, folder);
    return { written: fixtures.length, withheld };
  } catch (error) {
    await rm(draft, { recursive: true, force: true }).catch(() => undefined);
    throw fileError(error, 'write the fixtures', { file: folder });
  }
}
