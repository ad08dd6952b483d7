// A generated corpus part of the way through its review, with what the commands after a review need.
import fs from 'node:fs';
import path from 'node:path';
import { range } from '../src/core/base/collections';
import { seededRandom } from '../src/core/base/random';
import { carial } from '../test/support/cli';
import { engineAt, play, startReview } from '../test/support/engine';
import { jsonLines, parseJsonLines, truthOf } from '../test/support/files';
import { generateCorpus } from './generate';

export const SYMPTOM = 'ampersand is escaped twice';
const REVIEWED_SHARE = 0.06;
const CHOSEN_BY_DEFAULT = 150;

export interface Scenario {
  folder: string;
  size: number;
  /** A confirmed failure with only `SYMPTOM`. */
  failure: string;
  unreviewed: string[];
  weightLogs: string[];
  dataSet: string;
}

export async function scenarioOf(folder: string, size: number): Promise<Scenario> {
  const truth = truthOf(generateCorpus(folder, { size, seed: 7 }));
  const engine = await engineAt(folder);
  const answerFor = (id: string) => truth.get(id);
  const reviewed = new Set([
    ...play(
      await startReview(engine, { run: 'a', strategy: 'random' }),
      answerFor,
      size * REVIEWED_SHARE - CHOSEN_BY_DEFAULT,
    ),
    ...play(await startReview(engine, { run: 'b' }), answerFor, CHOSEN_BY_DEFAULT),
  ]);
  const ids = [...truth.keys()];
  const write = (name: string, text: string): string => {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
    return path.join(folder, name);
  };
  for (const [remainder, name] of ['odd', 'even'].entries())
    write(`sets/${name}.json`, JSON.stringify({ members: ids.filter((_, i) => i % 2 === remainder) }));
  const random = seededRandom(1);
  const numbers = (count: number): number[] => range(count).map(() => Number(random().toFixed(6)));
  const log = jsonLines(range(200).map((epoch) => ({ epoch, weights: numbers(size / 5) })));
  const rows = range(size).map(() => numbers(4));
  // The built command has a cache of its own.
  carial(['report', folder]);
  return {
    folder,
    size,
    failure: [...reviewed].find((id) => truth.get(id).symptoms?.join() === SYMPTOM)!,
    unreviewed: ids.filter((id) => !reviewed.has(id)),
    weightLogs: [write('a.log', log), write('b.log', log)],
    dataSet: write('data.csv', rows.map((row) => `${row},${Number(row[0] + row[1] > 1)}\n`).join('')),
  };
}

const CHANGES = [
  (output: string) => output.replaceAll('class="r1"', 'class="r1 wide"'),
  (output: string) => output.replace(/<\/p>\n$/, ''),
  (output: string) => `${output}<!-- made at 12:30 -->\n`,
  (output: string) => output.replaceAll('\n', '\n  '),
];

/** Changes every fifth output in one of a few ways, and keeps the old ones as a capture does. */
export function captureAgain(folder: string): void {
  const file = path.join(folder, 'executions.jsonl');
  const earlier = parseJsonLines(fs.readFileSync(file, 'utf8'));
  const now = earlier.map((record, i) =>
    i % 5 === 4 ? { ...record, outputText: CHANGES[i % CHANGES.length](record.outputText) } : record,
  );
  const replaced = earlier.filter(({ outputText }, i) => outputText !== now[i].outputText);
  fs.mkdirSync(path.join(folder, 'history'));
  fs.writeFileSync(
    path.join(folder, 'history', 'capture-1.jsonl'),
    jsonLines(replaced.map(({ profile, ...rest }) => rest)),
  );
  fs.writeFileSync(file, jsonLines(now));
}
