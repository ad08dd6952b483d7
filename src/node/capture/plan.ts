import path from 'node:path';
import type { CaptureRequest } from '../../core/capture/request';
import type { CaptureSettings } from '../../core/capture/settings';
import { inShard, type Shard } from '../../core/capture/shard';
import { InputError } from '../../core/errors';
import { plural } from '../../core/format';
import type { Task } from '../../core/task';
import { contentOf, hashOf } from '../corpus/content';
import { writeInto } from '../run/command';
import { programFolder } from '../run/program';
import { settleIds } from './ids';
import { findInputs, readInput, type InputFile } from './inputs';
import type { Journal } from './journal';
import { readPrevious } from '../corpus/previous';

/** One capture, with everything settled. `corpus` and `from` are real paths. */
export interface Capture extends Omit<CaptureRequest, 'shard' | 'settings'>, Task {
  settings: CaptureSettings;
  /** The settings of the capture before it. */
  recorded?: CaptureSettings;
  shard?: Shard;
  /** The executions files that it replaces. */
  replaced: string[];
  journal: Journal;
  notes: string[];
}

export interface Plan {
  /** Every execution that the corpus will hold, sorted. */
  ids: string[];
  /** The inputs of those that the journal lacks. */
  pending: InputFile[];
}

/** The corpus holds a copy of each input, so those that are no longer found can still be run. */
async function addPrevious(capture: Capture, files: Map<string, string | undefined>): Promise<void> {
  const { corpus, journal, onlyNew, prune } = capture;
  let missing = 0;
  for await (const [record, place] of readPrevious(capture.replaced)) {
    capture.signal?.throwIfAborted();
    const { id } = record;
    const file = files.get(id);
    if (file ? !onlyNew : prune) continue;
    const input = contentOf(record, 'input', corpus, place);
    if (!file && input && !onlyNew) {
      files.set(id, writeInto(path.join(journal.folder, 'inputs', hashOf(id).slice(0, 16)), id, input.read()));
      missing++;
    } else if (!file || input?.hash === hashOf(readInput(file))) {
      files.set(id, undefined);
      journal.append({ record, inputHash: input?.hash, inputBytes: input?.bytes });
    }
  }
  if (missing === 0) return;
  capture.notes.push(
    `The corpus's own copy was run for ${plural(missing, 'input')} no longer found (--prune drops them).`,
  );
}

/** `mustMatch`: a folder or glob with no file is a mistake, and not just gone from this machine. */
export async function planCapture(capture: Capture, mustMatch: boolean): Promise<Plan> {
  const { corpus, settings, shard, journal } = capture;
  const cwd = programFolder(corpus, settings);
  const inputs = await findInputs(settings.inputs, cwd, corpus);
  if (inputs.empty.length > 0 && mustMatch) throw new InputError('no input file was found', { file: inputs.empty[0] });

  // Without a file, an execution stays as it is.
  const files = new Map<string, string | undefined>();
  for (const { id, file } of await settleIds(capture, inputs)) if (inShard(id, shard)) files.set(id, file);
  await addPrevious(capture, files);

  const ids = [...files.keys()].sort();
  const pending = ids.flatMap((id) => {
    const file = files.get(id);
    const isDone = !file || (journal.has(id) && journal.read(id).inputHash === hashOf(readInput(file)));
    return isDone ? [] : { id, file };
  });
  return { ids, pending };
}
