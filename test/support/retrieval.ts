import { groupBy, range } from '../../src/core/base/collections';
import { seededRandom, shuffled } from '../../src/core/base/random';
import { mean } from '../../src/core/base/statistics';
import { emptySet, retrieve } from '../../src/core/explore/set';
import { Engine } from '../../src/node/engine/engine';
import { folderWith, truthOf } from './files';

/** The share of the 50 retrieved from five examples that have their true label, over 20 draws for each label. */
export async function retrievalPrecision(folder: string) {
  const { corpus } = await Engine.open({ folder, reviews: folderWith() });
  const truth = truthOf(folder);
  const labels = corpus.executions.map(({ id, prediction }) => truth.get(id).label ?? prediction.label);
  const shares = [...groupBy(range(corpus.size), (index) => labels[index])].flatMap(([label, indices], stream) =>
    range(20).map((seed) => {
      const drawn = shuffled(seededRandom(seed, stream), indices).slice(0, 5);
      const members = drawn.map((index) => corpus.executions[index].id);
      return (
        retrieve(corpus, { ...emptySet(label), members }, 50).filter((index) => labels[index] === label).length / 50
      );
    }),
  );
  return mean(shares);
}
