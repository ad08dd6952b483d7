import type { BehaviourTest } from '../../core/checks/behaviour/settings';
import { hashText } from '../../core/hash';
import { readSet } from './set-files';

/** The members of a behaviour test's set and of the one that it compares with. */
export async function testedSets(
  folder: string,
  { set, against }: BehaviourTest,
): Promise<{ own: string[]; others: string[]; stamp: number }> {
  const own = (await readSet(folder, set)).members;
  const others = against === undefined ? [] : (await readSet(folder, against)).members;
  return { own, others, stamp: hashText(JSON.stringify([own, others])) };
}
