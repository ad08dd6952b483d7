import type { Corpus } from '../../core/corpus/corpus';
import { answerSchema } from '../../core/review/log/entries';
import type { Settings } from '../../core/settings/settings';
import { truthOf, type Truth } from '../../core/simulate/truth';
import { readRecords } from '../files/lines';

export async function readTruth(file: string, corpus: Corpus, settings: Settings): Promise<Truth> {
  const answers = [];
  for await (const [answer, place] of readRecords(file, answerSchema)) answers.push({ answer, place });
  return truthOf(corpus, settings, answers, file);
}
