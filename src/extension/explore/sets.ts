import { memoize } from '../../core/base/collections';
import { plural } from '../../core/base/format';
import type { App } from '../app/app';
import { watchFiles, type OpenCorpus } from '../app/open-corpus';
import { pickCorpus, pickOne, subjectOf, type Target } from '../app/pick';

/** From the first call on, a set's file that changes outside refreshes the corpus. */
export const watchSets = memoize((corpus: OpenCorpus) => {
  const watcher = watchFiles(corpus.folder, '{sets,sets/*}', () => corpus.changed());
  return corpus.onDidClose(() => watcher.dispose());
});

export async function pickSet(app: App, target?: Target): Promise<{ corpus: OpenCorpus; name: string }> {
  const corpus = await pickCorpus(app, target);
  const { set } = subjectOf(target);
  if (set !== undefined) return { corpus, name: set };
  await corpus.overview();
  const { sets, problems } = await corpus.engine.call('sets');
  const { name } = await pickOne(sets, (set) => ({ label: set.name, description: plural(set.members, 'member') }), {
    title: 'Choose a set',
    lack: problems[0] ?? `${corpus.name} has no set yet. Run "CARIAL: Explore" to make one`,
  });
  return { corpus, name };
}
