// Seeded predictions of an imaginary classifier, of any size. Each label has topics of its own, each topic has a place
// among the embeddings and words of its own, and an input mixes two topics. The model sees the mix through noise.
import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import path from 'node:path';
import { maxBy, range, sum } from '../src/core/base/collections';
import { drawBelow, seededRandom } from '../src/core/base/random';
import { folderWith } from '../test/support/files';

const TOPICS_OF_A_LABEL = 12;
const TRAINING_ITEMS = 5000;
const VOCABULARY = 50_000;

interface ClassifierShape {
  size: number;
  labels?: number;
  /** Of the embeddings. Without them, an input is a text of about 70 words. */
  dimensions?: number;
}

/** Writes the executions, the training items and `truth.jsonl` into `folder`, and returns it. */
export function generateClassifier(folder: string, { size, labels: count = 20, dimensions }: ClassifierShape): string {
  const random = seededRandom(1);
  const noise = () => 2 * (random() + random() + random() - 1.5);
  const labels = range(count).map((label) => `label ${label}`);
  const topics = range(count * TOPICS_OF_A_LABEL).map((topic) => ({
    name: topic.toString(36),
    label: topic % count,
    centre: range(dimensions ?? 0).map(noise),
  }));
  const anyTopic = () => topics[Math.floor(topics.length * random() ** 1.5)];
  const zipf = (words: number) => Math.floor(words ** random()).toString(36);

  function item() {
    const [main, other, share] = [anyTopic(), anyTopic(), 0.5 * random()];
    const word = () => {
      const [kind, topic] = [random(), random() < share ? other : main];
      return kind < 0.75
        ? `w${zipf(VOCABULARY)}`
        : kind < 0.85
          ? `l${topic.label}x${zipf(300)}`
          : `t${topic.name}x${zipf(80)}`;
    };
    const place = (value: number, d: number) => (1 - share) * value + share * other.centre[d] + 0.8 * noise();
    const input = dimensions
      ? { embedding: main.centre.map((value, d) => Math.round(1000 * place(value, d)) / 1000) }
      : {
          inputText: range(10 + drawBelow(random, 120))
            .map(word)
            .join(' '),
        };
    const odds = labels.map((_, label) =>
      Math.exp(8 * (label === main.label ? 1 - share : label === other.label ? share : 0) + 1.5 * noise()),
    );
    const total = sum(odds);
    const probabilities = Object.fromEntries(
      labels.map((name, at) => [name, Number((odds[at] / total).toPrecision(3))]),
    );
    const prediction = { label: maxBy(labels, (name) => probabilities[name]), probabilities };
    return { label: labels[main.label], input, prediction };
  }

  mkdirSync(folder, { recursive: true });
  const files = ['executions', 'truth', 'training'].map((name) => openSync(path.join(folder, `${name}.jsonl`), 'w'));
  const [executions, truth, training] = files.map(
    (file) => (line: object) => writeSync(file, `${JSON.stringify(line)}\n`),
  );
  for (let index = 0; index < size; index++) {
    const { label, input, prediction } = item();
    executions({ id: `e${index}`, ...input, prediction });
    truth({ id: `e${index}`, label, verdict: label === prediction.label ? 'pass' : 'fail' });
  }
  for (let index = 0; index < TRAINING_ITEMS; index++) {
    const { label, input } = item();
    training({ id: `t${index}`, label, ...input });
  }
  files.forEach((file) => closeSync(file));
  return folder;
}

/** The large classifiers of the benchmarks, by name. Each is written when it is reached. */
export function* generatedClassifiers(): Generator<[name: string, folder: string]> {
  yield ['100,000 texts', generateClassifier(folderWith(), { size: 100_000 })];
  yield ['100,000 embeddings', generateClassifier(folderWith(), { size: 100_000, dimensions: 64 })];
  yield ['20,000 with 150 labels', generateClassifier(folderWith(), { size: 20_000, dimensions: 384, labels: 150 })];
}
