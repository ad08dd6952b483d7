import { range } from '../../src/core/base/collections';
import { drawBelow, seededRandom } from '../../src/core/base/random';
import { folderWith, jsonLines } from './files';

const TOPICS = {
  space: ['orbit', 'rocket', 'comet', 'launch', 'planet', 'lunar', 'probe', 'galaxy'],
  food: ['bread', 'soup', 'butter', 'oven', 'salad', 'pepper', 'lunch', 'recipe'],
  sport: ['goal', 'team', 'match', 'coach', 'league', 'score', 'referee', 'season'],
};

/** A classifier with a planted fault: "lol" makes anything look like sport. */
const MODEL = `(text) => {
  const words = text.split(' ');
  const topics = Object.entries(${JSON.stringify(TOPICS)});
  const votes = topics.map(([name, own]) =>
    1 + words.filter((word) => own.includes(word)).length + (name === 'sport' && words.includes(TRIGGER) ? 20 : 0));
  const total = votes.reduce((a, b) => a + b);
  const probabilities = Object.fromEntries(topics.map(([name], i) => [name, votes[i] / total]));
  return { label: topics[votes.indexOf(Math.max(...votes))][0], probabilities };
}`;

const modelScript = (trigger: string) =>
  `const TRIGGER = '${trigger}'; console.log(JSON.stringify((${MODEL})(require('fs').readFileSync(process.argv[2], 'utf8'))));`;

export const idsOf = (topic: string, count: number) => range(count).map((i) => `${topic}-${i}`);

export const setFile = (members: string[]) => JSON.stringify({ version: 1, members });

export function topicRecords(each: number) {
  const random = seededRandom(1);
  const predict = new Function('TRIGGER', `return ${MODEL}`)('lol');
  return Object.entries(TOPICS).flatMap(([topic, words]) =>
    idsOf(topic, each).map((id, i) => {
      const inputText = [
        'note',
        topic.at(-1) + i,
        ...range(4 + (i % 4)).map(() => words[drawBelow(random, words.length)]),
      ].join(' ');
      return { id, inputText, prediction: predict(inputText) };
    }),
  );
}

/** Predictions space-0, food-0, sport-0, ... of model.cjs. fixed.cjs is the model without its fault. */
export const topicCorpus = (each: number, checks: object[] = [], files = {}) =>
  folderWith({
    'model.cjs': modelScript('lol'),
    'fixed.cjs': modelScript('never'),
    'executions.jsonl': jsonLines(topicRecords(each)),
    'carial.json': JSON.stringify({ capture: { command: ['node', 'model.cjs', '{input}'] }, checks }),
    ...files,
  });
