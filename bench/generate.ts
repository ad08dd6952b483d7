// Seeded corpora of any size, from an imaginary converter of markup to HTML. Each input is a run of constructs; each
// construct covers functions and lines of its own, some of which depend on its words. Five defects are planted.
import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { range } from '../src/core/base/collections';
import { drawBelow, drawWeighted, seededRandom, type Random } from '../src/core/base/random';
import type { ExecutionRecord } from '../src/core/corpus/record';
import type { Answer } from '../src/core/review/log/entries';

/** `kinds` of construct, with so many `functions` of `lines` each; `core` functions always run. */
const SHAPES = {
  /** About 0.5 kB an execution. */
  small: { kinds: 24, functions: 1, lines: 3, core: 1, constructs: 3, words: 3 },
  /** Like a Markdown converter: about 4.5 kB an execution, which covers about 90 keys. */
  medium: { kinds: 28, functions: 1, lines: 6, core: 8, constructs: 22, words: 7 },
  /** Like a code formatter: about 15 kB an execution, which covers about 570 keys. */
  wide: { kinds: 160, functions: 3, lines: 4, core: 90, constructs: 32, words: 3 },
};

export interface GenerateOptions {
  size: number;
  seed?: number;
  shape?: keyof typeof SHAPES;
}

/** A defect shows in one `kind` of construct, when its words hold the `trigger`. */
const DEFECTS = [
  { kind: 0, trigger: '&', symptom: 'ampersand is escaped twice', severity: 'minor', wrong: '&amp;amp;' },
  { kind: 2, trigger: 'é', symptom: 'accent is lost', severity: 'normal', wrong: '?' },
  { kind: 5, trigger: '\t', symptom: 'words are run together', severity: 'major', wrong: '' },
  { kind: 11, trigger: '<', symptom: 'angle bracket is not escaped', severity: 'critical', wrong: '<' },
  { kind: 20, trigger: '*', symptom: 'stray emphasis', severity: 'blocker', wrong: '<em>' },
];
const ODDITY_CHANCE = 0.06;
const SYLLABLES = 'ba ce di fo gu ha ji ko lu me ni po ra se ti vo'.split(' ');
const WORDS = range(4096).map((word) => word.toString(16).replace(/./g, (digit) => SYLLABLES[parseInt(digit, 16)]));

/** A function's key, and those of its lines, each with the chance that a call reaches it. */
function inventFunctions(random: Random, file: string, count: number, lines: number) {
  return range(count).flatMap((f) => {
    let chance = 1;
    const body = range(lines).map((line) => {
      // The lines of a branch go together, and a nested branch is rarer.
      if (random() < 0.4) chance *= 0.05 + 0.7 * random();
      return { key: `${file}:${f * 20 + line + 2}`, chance };
    });
    return [{ key: `${file}:${f * 20 + 1}:step${f}`, chance: f === 0 ? 1 : body[0].chance }, ...body];
  });
}

export function* generateExecutions(options: GenerateOptions): Generator<{ record: ExecutionRecord; truth: Answer }> {
  const shape = SHAPES[options.shape ?? 'medium'];
  const random = seededRandom(options.seed ?? 1);
  const core = inventFunctions(random, 'lib/core.js', shape.core, shape.lines);
  const kinds = range(shape.kinds).map((k) => inventFunctions(random, `lib/rule${k}.js`, shape.functions, shape.lines));
  const popularity = range(shape.kinds).map((kind) => 1 / (kind + 1));

  for (let index = 0; index < options.size; index++) {
    const profile: Record<string, number> = {};
    const cover = (keys: typeof core, depth: number) => {
      for (const { key, chance } of keys) if (depth < chance) profile[key] = (profile[key] ?? 0) + 1;
    };
    cover(core, random() ** 6);
    const shown = new Set<(typeof DEFECTS)[number]>();
    let inputText = '';
    let outputText = '';
    for (let left = 1 + Math.floor(shape.constructs * 4 * random() * random()); left > 0; left--) {
      const kind = drawWeighted(random, popularity);
      const words = range(1 + drawBelow(random, 2 * shape.words)).map(() => WORDS[Math.floor(4096 * random() ** 3)]);
      const oddity = random() < ODDITY_CHANCE ? DEFECTS[drawBelow(random, DEFECTS.length)] : undefined;
      const text = words.join(' ') + (oddity ? `${oddity.trigger}${words[0]}` : '');
      let html = text.replace('&', '&amp;').replace('<', '&lt;');
      if (oddity?.kind === kind) {
        html = text.replace(oddity.trigger, oddity.wrong);
        shown.add(oddity);
      }
      cover(kinds[kind], oddity ? 0 : random());
      inputText += `@r${kind} ${text}\n`;
      outputText += `<p class="r${kind}">${html}</p>\n`;
    }
    const id = `g${index + 1}`;
    const defects = DEFECTS.filter((defect) => shown.has(defect));
    yield {
      record: { id, inputText, outputText, outputLanguage: 'html', cost: 200 + outputText.length, profile },
      truth:
        defects.length === 0
          ? { id, verdict: 'pass' }
          : { id, verdict: 'fail', symptoms: defects.map((d) => d.symptom), severity: defects.at(-1)!.severity },
    };
  }
}

const BATCH = 500;

/** Writes `executions.jsonl` (or `.jsonl.gz`) and `truth.jsonl` into `folder`, in bounded memory, and returns the folder. */
export function generateCorpus(folder: string, options: GenerateOptions & { gzip?: boolean }): string {
  mkdirSync(folder, { recursive: true });
  const file = path.join(folder, options.gzip ? 'executions.jsonl.gz' : 'executions.jsonl');
  const [executions, truths] = [file, path.join(folder, 'truth.jsonl')].map((name) => openSync(name, 'w'));
  let [lines, answers, count] = ['', '', 0];
  for (const { record, truth } of generateExecutions(options)) {
    lines += `${JSON.stringify(record)}\n`;
    answers += `${JSON.stringify(truth)}\n`;
    if (++count % BATCH > 0 && count < options.size) continue;
    // Gzip members may follow one another in a file.
    writeSync(executions, options.gzip ? gzipSync(lines, { level: 4 }) : Buffer.from(lines));
    writeSync(truths, answers);
    lines = answers = '';
  }
  closeSync(executions);
  closeSync(truths);
  return folder;
}
