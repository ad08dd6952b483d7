import { reviewOverStdio } from '../test/support/cli';
import { folderWith, truthOf } from '../test/support/files';
import { generateCorpus } from './generate';

/** A generated corpus, whose log holds the true verdicts on the default strategy's first choices. */
export async function reviewedCorpus(size: number, verdicts: number, folder = folderWith()): Promise<string> {
  const truth = truthOf(generateCorpus(folder, { size }));
  await reviewOverStdio(folder, ['--budget', `${verdicts}`], (id) => truth.get(id));
  return folder;
}
