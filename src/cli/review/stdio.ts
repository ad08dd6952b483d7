import { parseJson, validate } from '../../core/errors';
import { answerSchema } from '../../core/review/answer';
import { splitLines } from '../../node/corpus/lines';
import { withoutNulls } from '../../node/corpus/records';
import type { Engine } from '../../node/engine/engine';
import { printJson } from '../output';

/** Lets a program be the reviewer. Each message is sent only when the answer before it is on disk. */
export async function reviewOverStdio({ activeSession: session, log }: Engine): Promise<void> {
  const { corpus } = session.reviewed;
  const answers = splitLines(process.stdin, 'standard input');
  const send = (message: object): void => {
    const { risk, accuracy } = session.assessment();
    printJson({ ...message, risk, accuracy }, 0);
  };
  const finish = (reason: string): void => send({ type: 'done', reason, advice: session.advice() });
  try {
    for (;;) {
      const { offer, done } = session.step();
      if (done) return finish(done);
      send({ type: 'next', id: corpus.executions[offer.index].id, cost: corpus.costs[offer.index], why: offer.why });
      const offeredAt = performance.now();
      const line = await answers.next();
      if (line.done) {
        log.refresh();
        return finish('end-of-input');
      }
      const [text, place] = line.value;
      const answer = validate(answerSchema, withoutNulls(parseJson(text, place)), place);
      session.answer(answer, performance.now() - offeredAt, place);
    }
  } finally {
    process.stdin.destroy();
  }
}
