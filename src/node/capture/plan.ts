import path from 'node:path';
import { InputError } from '../../core/base/errors';
import { plural } from '../../core/base/format';
import { inShard } from '../../core/base/shard';
import type { CaptureSettings } from '../../core/settings/capture';
import type { CaptureRequest } from '../../protocol/capture';
import { hashOf } from '../files/files';
import { writeInto } from '../run/command';
import { programFolder } from '../run/program';
import type { Claim } from '../store/claim';
import { contentOf } from '../store/content';
import { HOW_TO_HAND_OVER } from '../store/ownership';
import type { Target } from '../store/replacement';
import { readReplaced } from '../store/withheld';
import { settleIds } from './ids';
import { findInputs, readInput, type FoundInputs, type InputFile } from './inputs';
import type { Journal } from './journal';

/** One capture, with everything settled. `corpus` and `from` are real paths. */
export interface Capture extends Omit<CaptureRequest, 'shard' | 'settings'>, Target {
  settings: CaptureSettings;
  /** The settings of the capture before it. */
  recorded?: CaptureSettings;
  /** The inputs that it was given, if any, relative to `from`. */
  named: string[];
  claim: Claim;
  journal: Journal;
  notes: string[];
}

export interface Plan {
  /** Every execution that the corpus will hold, sorted. */
  ids: string[];
  /** The inputs of those that the journal lacks. */
  pending: InputFile[];
  /** The settings to record. */
  settings: CaptureSettings;
}

/** The corpus holds a copy of each input, so those that are no longer found can still be run. */
async function addPrevious(capture: Capture, files: Map<string, string | undefined>): Promise<void> {
  const { corpus, journal, onlyNew, prune } = capture;
  let missing = 0;
  for await (const [record, place] of readReplaced(corpus, capture.survey)) {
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

/** A folder or glob with no file is a mistake if it was just named. Otherwise it may only be gone from this machine. */
function refuseEmpty({ prune, survey }: Capture, inputs: FoundInputs, named?: FoundInputs): void {
  const [file] = (named ?? inputs).empty;
  if (file === undefined) return;
  if (named || survey.replaced.length === 0) throw new InputError('no input file was found', { file });
  if (prune) throw new InputError('no input file was found. To drop its executions, name the other inputs', { file });
}

export async function planCapture(capture: Capture): Promise<Plan> {
  const { corpus, settings, shard, journal, survey, keptExecutions } = capture;
  const inputs = await findInputs(settings.inputs, programFolder(corpus, settings), corpus);
  const hasNamed = capture.named.length > 0;
  const named =
    hasNamed && capture.onlyNew ? await findInputs(capture.named, capture.from, corpus) : hasNamed ? inputs : undefined;
  refuseEmpty(capture, inputs, named);
  if (inputs.found.length === 0 && survey.replaced.length === 0 && survey.kept.length > 0) {
    throw new InputError(`CARIAL replaces only what it wrote: ${HOW_TO_HAND_OVER}`, { file: survey.kept[0] });
  }

  // Without a file, an execution stays as it is.
  const files = new Map<string, string | undefined>();
  const { found, idFolders } = await settleIds(capture, inputs, named);
  for (const { id, file } of found) if (inShard(id, shard) && !files.has(id)) files.set(id, file);
  await addPrevious(capture, files);

  const ids = [...files.keys()].sort();
  for (const id of ids) keptExecutions.refuseDouble(id);
  const pending = ids.flatMap((id) => {
    const file = files.get(id);
    const isDone = !file || (journal.has(id) && journal.read(id).inputHash === hashOf(readInput(file)));
    return isDone ? [] : { id, file };
  });
  return { ids, pending, settings: { ...settings, idFolders } };
}
