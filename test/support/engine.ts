import { Engine } from '../../src/node/engine/engine';
import { reviewApi } from '../../src/node/engine/review';
import { corpusWith } from './files';

export const engineAt = (folder: string, reviewer = 'tester') => Engine.open({ folder, reviewer });

export const engineWith = (records: readonly unknown[], settings?: object) => engineAt(corpusWith(records, settings));

/** Distinct executions e0, e1, ... with rising cost and a few kinds of profile. */
export const plainRecords = (count: number) =>
  Array.from({ length: count }, (_, i) => ({
    id: `e${i}`,
    inputText: `input ${i}`,
    outputText: `output ${i}`,
    cost: i + 1,
    profile: { 'a.js:1:main': 1, [`a.js:${10 + (i % 4)}:branch${i % 4}`]: 1 },
  }));

export const pass = (id: string) => ({ id, verdict: 'pass' as const });

export const fail = (id: string, symptoms: string[], severity?: string) => ({
  id,
  verdict: 'fail' as const,
  symptoms,
  severity,
});

/** Logs answers out of turn, one action each. */
export function judge(engine: Engine, ...answers) {
  for (const answer of answers) engine.reviewed.record([{ answer, circumstances: { selection: { move: 'chosen' } } }]);
}

/** Answers the review under way until it is done, and returns the ids offered. */
export function play(session, answerFor = pass, most = Infinity) {
  const ids: string[] = [];
  for (let step = session.step(); step.offer && ids.length < most; step = session.step()) {
    ids.push(session.reviewed.corpus.executions[step.offer.index].id);
    session.answer(answerFor(ids.at(-1)!));
  }
  return ids;
}

export async function startReview(engine: Engine, options) {
  await reviewApi.startReview(engine, options);
  return engine.session;
}

/** Takes a step of the review, and gives what is then on the screen. */
export async function shownAfter(engine: Engine, method: keyof typeof reviewApi, params?) {
  await reviewApi[method](engine, params);
  return reviewApi.reviewSnapshot(engine);
}
