import { randomUUID } from 'node:crypto';
import { copyFileSync, existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../../core/base/errors';
import { formatCount, plural } from '../../core/base/format';
import type { Shard } from '../../core/base/shard';
import type { Task } from '../../core/base/task';
import type { ExecutionRecord, HistoryRecord, TrainingItem } from '../../core/corpus/record';
import type { Changes, Withheld } from '../../protocol/capture';
import { blankCredentials } from '../credentials/scan';
import type { Screen } from '../credentials/screen';
import { digestOf, moveAll, writeWhole, type Move } from '../files/files';
import { addGitAttributes, makePrivateFolder } from './git-files';
import { newHistory, nextHistoryFile, outdatedHistory, writeApart, type Sorted, type Succession } from './keep-history';
import { EXECUTIONS_FILE, PRIVATE_FILES_FOLDER, PRIVATE_FOLDER, privateFiles, privateTwin, twinName } from './layout';
import { looksCaptured, type KeptExecutions, type Survey } from './ownership';
import { noteFile, shardNotesOf } from './part-notes';
import { removeUnusedFiles, StoredFiles } from './store-content';
import { idHash, lackingAmong, readAsWritten, sealOf } from './withheld';

const NAMES_SHOWN = 20;

/** The corpus, or the shard of one, that is written anew. Its paths are real paths. */
export interface Target extends Task {
  corpus: string;
  shard?: Shard;
  /** A folder in the corpus that git ignores. It holds the new files that records name. */
  staging: string;
  survey: Survey;
  keptExecutions: KeptExecutions;
  screen: Screen;
  /** Leave no trace of the executions that are not in the corpus any more. */
  prune?: boolean;
}

function describeWithheld(withheld: readonly Withheld[], noun: string, file: string): string {
  const names = withheld.slice(0, NAMES_SHOWN).map(({ id, kind }) => `${id} (${kind})`);
  if (withheld.length > NAMES_SHOWN) names.push(`and ${formatCount(withheld.length - NAMES_SHOWN)} more`);
  return (
    `${plural(withheld.length, noun)} with a credential went to ${twinName(file)}, which git ignores: ` +
    `${names.join(', ')}. If that is a false alarm, add the id to "notCredentials" in carial.json.`
  );
}

/** Drafts a corpus's new files beside the old ones, which are untouched until `moveIn`. */
export class Replacement {
  /** What the user should know of it. */
  readonly notes: string[] = [];
  readonly withheld: Withheld[] = [];
  private readonly drafts: string;
  private readonly files: StoredFiles;
  private readonly ids = new Set<string>();
  /** Of the private executions, by `idHash`. */
  private readonly seals = new Map<string, string>();
  private readonly digests: Record<string, string> = {};
  /** The drafts, in the order in which they move in. The executions come last. */
  private readonly moves: Move[] = [];
  /** These move in first: until the note names a new private record, the old one still counts. */
  private readonly privateMoves: Move[] = [];
  /** The files that give way, whether or not a draft takes their name. */
  private readonly outgoing: string[];

  constructor(private readonly target: Target) {
    this.drafts = path.join(target.staging, `drafts-${randomUUID()}`);
    this.files = new StoredFiles(target.corpus, target.staging);
    this.outgoing = [...target.survey.replaced];
    for (const file of target.survey.kept)
      this.notes.push(`${path.basename(file)} is not CARIAL's, so it was left as it is. It is part of the corpus.`);
  }

  async draftExecutions(
    name: string,
    records: Iterable<ExecutionRecord> | AsyncIterable<ExecutionRecord>,
  ): Promise<void> {
    const { corpus, screen, keptExecutions } = this.target;
    const { ids, files, withheld, seals } = this;
    const earlier = this.earlierPrivateRecords(name);
    let isAllCaptured = true;
    async function* sorted(): AsyncGenerator<Sorted<ExecutionRecord>> {
      for await (const record of records) {
        keptExecutions.refuseDouble(record.id);
        ids.add(record.id);
        isAllCaptured &&= looksCaptured(record);
        const kind = screen.kindIn(record, (file) => files.read(file));
        if (kind) withheld.push({ id: blankCredentials(record.id), kind });
        const placed = files.place(screen.clean(record), Boolean(kind));
        if (kind) seals.set(idHash(record.id), sealOf(placed));
        yield [placed, Boolean(kind)];
      }
      yield* earlier;
    }
    const draft = await this.draft(path.join(corpus, name), sorted());
    if (!isAllCaptured) this.digests[name] = await digestOf(draft!);
    if (withheld.length > 0) this.notes.push(describeWithheld(withheld, 'execution', name));
  }

  async draftTraining(name: string, items: readonly TrainingItem[]): Promise<void> {
    const { corpus, screen, survey } = this.target;
    const withheld: Withheld[] = [];
    async function* sorted(): AsyncGenerator<Sorted<TrainingItem>> {
      for (const item of items) {
        const kind = screen.kindIn(item);
        if (kind) withheld.push({ id: blankCredentials(item.id), kind });
        yield [item, Boolean(kind)];
      }
    }
    this.digests[name] = await digestOf((await this.draft(path.join(corpus, name), sorted()))!);
    this.outgoing.push(...survey.training);
    if (withheld.length === 0) return;
    this.digests[twinName(name)] = await digestOf(this.twinDraft(name));
    this.notes.push(describeWithheld(withheld, 'training item', name));
  }

  /**
   * Says how the executions differ from those that they replace, if there were any. The withheld executions that are
   * not on this machine stay in the corpus, unless the new executions are `all` that it has.
   */
  async draftHistory(recordOf: Succession['recordOf'], { all = false } = {}): Promise<Changes | undefined> {
    const { corpus, shard, survey } = this.target;
    if (survey.replaced.length === 0) return undefined;
    const lacking = await lackingAmong(corpus, survey.note);
    const stillLacking = new Map(lacking);
    if (lacking.size > 0) for (const id of this.ids) stillLacking.delete(idHash(id));
    if (!all && stillLacking.size > 0) {
      for (const [hash, seal] of stillLacking) this.seals.set(hash, seal);
      const count = plural(stillLacking.size, 'execution');
      this.notes.push(`The corpus also has ${count} that git ignores, which this copy lacks and could not run.`);
    }
    const changes = { added: 0, changed: 0, removed: all ? stillLacking.size : 0 };
    const succession: Succession = {
      ...this.target,
      ...{ files: this.files, ids: this.ids, recordOf },
      wasLacking: (id) => lacking.size > 0 && lacking.has(idHash(id)),
      sort: (record) => this.sortEarlier(record),
    };
    for await (const [file, records] of outdatedHistory(succession)) {
      this.outgoing.push(file, privateTwin(corpus, file));
      await this.draft(file, records, { unlessEmpty: true });
    }
    await this.draft(nextHistoryFile(corpus, shard), newHistory(succession, changes), { unlessEmpty: true });
    return changes;
  }

  /** `described` is how a shard was captured. */
  async draftNote(described: object = {}): Promise<void> {
    const { corpus, shard, survey } = this.target;
    const file = noteFile(corpus, shard);
    for (const name of survey.training.filter((old) => !this.outgoing.includes(old)).map((old) => path.basename(old))) {
      for (const key of [name, twinName(name)])
        if (survey.note.digests[key]) this.digests[key] = survey.note.digests[key];
    }
    const note = {
      ...described,
      ...(this.seals.size > 0 && { withheld: [...this.seals.values()].sort() }),
      ...(Object.keys(this.digests).length > 0 && { digests: this.digests }),
    };
    this.outgoing.push(file, ...shardNotesOf(survey.replaced).map(({ file }) => file));
    if (Object.keys(note).length === 0) return;
    const draft = path.join(this.drafts, path.basename(file));
    await writeWhole(draft, `${JSON.stringify(note, null, 2)}\n`);
    this.moves.unshift([draft, file]);
  }

  /**
   * Moves every draft in, or none. With `clearFirst`, old and new files never stand together: unless one rename replaces
   * the executions, the old ones leave first.
   */
  moveIn({ clearFirst = false } = {}): void {
    const { corpus, survey } = this.target;
    const originals = survey.originals
      .filter((file) => this.outgoing.includes(file))
      .map((file) => this.setAside(file));
    const moves = [...originals, ...this.files.moves(this.drafts), ...this.privateMoves, ...this.moves];
    addGitAttributes(corpus);
    if (originals.length + this.privateMoves.length > 0) makePrivateFolder(corpus);

    const old = [...survey.replaced, ...survey.training].filter((file) => this.outgoing.includes(file));
    const isOverwritten = (file: string): boolean => moves.some(([, to]) => to === file);
    // Where case is ignored, deleting such a file afterwards would delete the new one.
    const differsInCase = (file: string): boolean =>
      !isOverwritten(file) && this.moves.some(([, to]) => to.toLowerCase() === file.toLowerCase());
    const isOneRename = old.every((file) => file === moves.at(-1)![1]);
    const leaving = old.filter((file) => (clearFirst && !isOneRename) || differsInCase(file));
    const leave = (file: string): Move => [file, path.join(this.drafts, `old-${path.basename(file)}`)];
    moveAll([...originals, ...leaving.map(leave), ...moves.slice(originals.length)]);
    for (const file of this.outgoing)
      if (!isOverwritten(file) && !leaving.includes(file)) rmSync(file, { force: true });
  }

  /** After `moveIn`: a file that turned out to be private, or whose executions are pruned, must not stay behind. */
  async tidy(): Promise<void> {
    const { corpus, prune } = this.target;
    if (prune || existsSync(path.join(corpus, PRIVATE_FILES_FOLDER))) await removeUnusedFiles(corpus);
  }

  discardDrafts(): void {
    rmSync(this.drafts, { recursive: true, force: true, maxRetries: 3 });
  }

  /**
   * What the private folder has had so far stays there, since another branch's note may name it. A capture with no shard
   * gathers the shards' records too.
   */
  private async *earlierPrivateRecords(name: string): AsyncGenerator<Sorted<ExecutionRecord>> {
    const { corpus, shard, prune } = this.target;
    const written = new Set(this.seals.values());
    for (const file of await privateFiles(corpus, EXECUTIONS_FILE)) {
      if (shard && file !== privateTwin(corpus, name)) continue;
      this.outgoing.push(file);
      for await (const [record] of readAsWritten(file)) {
        const seal = sealOf(record);
        if (!written.has(seal) && (!prune || this.ids.has(record.id))) yield [record, true];
        written.add(seal);
      }
    }
  }

  private twinDraft(file: string): string {
    return path.join(this.drafts, `private-${path.basename(file)}`);
  }

  /** A private twin always has a committed file beside it, even an empty one, so that a clone knows the name is taken. */
  private async draft(
    file: string,
    records: AsyncIterable<Sorted<unknown>>,
    { unlessEmpty = false } = {},
  ): Promise<string | undefined> {
    const draft = path.join(this.drafts, path.basename(file));
    const { committed, withheld } = await writeApart(draft, this.twinDraft(file), records);
    if (unlessEmpty && committed + withheld === 0) return undefined;
    this.moves.unshift([draft, file]);
    if (withheld > 0) this.privateMoves.push([this.twinDraft(file), privateTwin(this.target.corpus, file)]);
    return draft;
  }

  private sortEarlier(record: HistoryRecord): Sorted<HistoryRecord> | undefined {
    const { screen, prune, keptExecutions } = this.target;
    const { id } = record;
    const isWithheld = this.seals.size > 0 && this.seals.has(idHash(id));
    if (prune && !isWithheld && !this.ids.has(id) && !keptExecutions.has(id)) return undefined;
    const cleaned = screen.clean(record);
    try {
      const hides = screen.kindIn(record, (file) => this.files.read(file)) !== undefined || isWithheld;
      return [this.files.place(cleaned, hides), hides];
    } catch (error) {
      // An old file that was deleted by hand costs its diff, and no more.
      if (error instanceof InputError) return [cleaned, isWithheld];
      throw error;
    }
  }

  private setAside(file: string): Move {
    const name = path.basename(file);
    let number = 1;
    const copy = (): string => `${PRIVATE_FOLDER}/original-${number}.${name.toLowerCase()}`;
    while (existsSync(path.join(this.target.corpus, copy()))) number++;
    const draft = path.join(this.drafts, `copy-${name}`);
    copyFileSync(file, draft);
    this.notes.push(`CARIAL has no record of writing ${name}, so the old file is kept as ${copy()}.`);
    return [draft, path.join(this.target.corpus, copy())];
  }
}
