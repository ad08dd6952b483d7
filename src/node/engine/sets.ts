import { memoize } from '../../core/base/collections';
import { InputError } from '../../core/base/errors';
import type { Interval } from '../../core/base/statistics';
import { changeSet, emptySet, indicesOf, type ExecutionSet, type SetChange } from '../../core/explore/set';
import type { SetList, SetSummary } from '../../core/explore/views';
import type { ReviewedCorpus } from '../../core/review/log/reviewed-corpus';
import { assess } from '../../core/review/risk/assessment';
import { refuseCredential } from '../credentials/screen';
import { isSameName, readSet, readSets, removeSet, setFile, unusedName, writeSet } from '../store/set-files';
import { screenForTyped } from '../store/withheld';
import type { Engine } from './engine';

/** Analysing a set as a corpus takes up to a second, so each is kept until its members change. */
const scopesOf = memoize<Engine, Map<string, { members: string; reviewed: ReviewedCorpus }>>(() => new Map());

function riskOfSet(engine: Engine, name: string, ids: string[]): Interval {
  const [scopes, members] = [scopesOf(engine), JSON.stringify(ids)];
  if (scopes.get(name)?.members !== members) scopes.set(name, { members, reviewed: engine.scoped({ name, ids }) });
  return assess(scopes.get(name)!.reviewed).risk;
}

/** How many members have left the corpus, or crash. */
const countGone = ({ corpus }: Engine, { members }: Pick<ExecutionSet, 'members'>): number =>
  members.filter((id) => !corpus.indexOf.has(id)).length;

function summaryOf(engine: Engine, { name, members, dismissed, texts }: ExecutionSet): SetSummary {
  const { corpus, reviewed } = engine;
  const indices = indicesOf(corpus, members);
  const verdicts = indices.flatMap((index) => reviewed.state.verdicts.get(index) ?? []);
  return {
    name,
    members: indices.length,
    gone: countGone(engine, { members }),
    dismissed: dismissed.length,
    texts,
    reviewed: verdicts.length,
    failed: verdicts.filter(({ failed }) => failed).length,
    risk: verdicts.length > 0 ? riskOfSet(engine, name, members) : undefined,
  };
}

/** Changes wait their turn, since each reads a file and then writes it. */
let lastWrite: Promise<unknown> = Promise.resolve();

function saveChange(
  { folder, reviewed, settings }: Engine,
  read: () => Promise<ExecutionSet>,
  change: SetChange,
): Promise<ExecutionSet> {
  for (const id of [...(change.add ?? []), ...(change.dismiss ?? [])]) reviewed.indexOf(id);
  // Copies are one execution, so what is said of one replaces what was said of another.
  const forget = [change.add, change.dismiss, change.forget].flatMap((ids = []) =>
    ids.flatMap((id) => {
      const execution = reviewed.corpus.executions[reviewed.corpus.indexOf.get(id) ?? -1];
      return execution ? [execution.id, ...execution.copies] : id;
    }),
  );
  const saved = lastWrite.then(async () => {
    const before = await read();
    const listed = new Set([...before.members, ...before.dismissed]);
    // An id that has left the corpus can still be taken out of the set.
    for (const id of change.forget ?? []) if (!listed.has(id)) reviewed.indexOf(id);
    const screen = await screenForTyped(folder);
    refuseCredential(screen, before.name, "the set's name");
    for (const id of [...(change.add ?? []), ...(change.dismiss ?? [])])
      if (!settings.notCredentials?.includes(id)) refuseCredential(screen, id, `the id ${screen.blankText(id)}`);
    const { addTexts, forgetTexts = [] } = change;
    const texts = {
      addTexts: screen.blankAll(addTexts),
      forgetTexts: [...forgetTexts, ...screen.blankAll(forgetTexts)],
    };
    const set = changeSet(changeSet(before, { forget }), { ...change, ...texts });
    await writeSet(folder, set);
    return set;
  });
  lastWrite = saved.catch(() => undefined);
  return saved;
}

export const setsApi = {
  set: ({ folder }: Engine, { name }: { name: string }): Promise<ExecutionSet> => readSet(folder, name),

  setFile: ({ folder }: Engine, { name }: { name: string }): Promise<string> => setFile(folder, name),

  countGone,

  async sets(engine: Engine): Promise<SetList> {
    const { sets, problems } = await readSets(engine.folder);
    return { sets: sets.map((set) => summaryOf(engine, set)), problems };
  },

  createSet: (engine: Engine, { name, ...change }: SetChange & { name: string }): Promise<ExecutionSet> =>
    saveChange(engine, async () => emptySet(await unusedName(engine.folder, name)), change),

  changeSet: (engine: Engine, { name, ...change }: SetChange & { name: string }): Promise<ExecutionSet> =>
    saveChange(engine, () => readSet(engine.folder, name), change),

  async deleteSet({ folder, settings }: Engine, { name }: { name: string }): Promise<void> {
    const user = settings.checks.find(
      (check) => check.kind === 'behaviour' && [check.set, check.against ?? ''].some((set) => isSameName(set, name)),
    );
    if (user) throw new InputError(`the check "${user.name}" tests "${name}". Delete that check first`);
    await removeSet(folder, name);
  },
};
