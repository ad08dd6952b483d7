import path from 'node:path';
import type { Corpus } from '../../src/core/corpus/corpus';
import { MemoryLog, type Answer } from '../../src/core/review/log/entries';
import { ReviewedCorpus } from '../../src/core/review/log/reviewed-corpus';
import { ReviewSession } from '../../src/core/review/session/session';
import { defaultSettings } from '../../src/core/settings/settings';
import { readCorpus } from '../../src/node/store/read-corpus';
import { play } from './engine';
import { ROOT, truthOf } from './files';

export const TICKETS = path.join(ROOT, 'sample-corpora', 'ticket-router');

export interface Classifier {
  corpus: Corpus;
  truth: Map<string, Answer>;
  accuracy: number;
}

export async function classifierAt(folder: string): Promise<Classifier> {
  const truth = truthOf(folder);
  const accuracy = [...truth.values()].filter(({ verdict }) => verdict === 'pass').length / truth.size;
  return { corpus: await readCorpus(folder, defaultSettings()), truth, accuracy };
}

/** A whole review in memory, answered from the truth. Given an earlier `log`, it carries on from there. */
export function reviewOf(
  { corpus, truth }: Classifier,
  strategy: string | undefined,
  budget: number,
  { seed = 1, settings = defaultSettings(), log = new MemoryLog() } = {},
) {
  const reviewed = new ReviewedCorpus(corpus, settings, log);
  const session = new ReviewSession(reviewed, { run: `${log.entries.length}`, strategy, budget: `${budget}`, seed });
  const ids = play(session, (id) => truth.get(id) as never);
  const failures = ids.filter((id) => truth.get(id).verdict === 'fail').length;
  return { ids, failures, reviewed, log, model: session.strategy };
}

export const holds = ({ low, high }, value: number) => low <= value && value <= high;
