import type { Corpus } from '../../core/corpus/corpus';
import { answerSchema } from '../../core/review/answer';
import type { Settings } from '../../core/settings/settings';
import { type Truth, truthOf } from '../../core/simulate/truth';
import { readRecords } from '../corpus/records';

export async function readTruth(file: string, corpus: Corpus, settings: Settings): Promise<Truth> {
  const answers = [];
  for await (const [answer, place] of readRecords(file, answerSchema)) answers.push({ answer, place });
  return truthOf(corpus, settings, answers, file);
}
