import { runChecks } from '../../src/node/checks/run-checks';
import { engineAt } from './engine';
import { folderWith, jsonLines } from './files';

/** A script that prints an expression of `text`, the file that it is given. */
export const script = (expression: string) =>
  `const text = require('fs').readFileSync(process.argv[2], 'utf8'); process.stdout.write(String(${expression}));`;

export const node = (name: string) => ['node', `${name}.cjs`, '{input}'];

/** A corpus of e0, e1, ... whose program prints `program`, an expression of `text`. `scripts` are more of the kind. */
export function checkedCorpus(inputs: string[], program: string, checks: object[], scripts = {}, settings = {}) {
  const outputOf = new Function('text', `return String(${program})`);
  const all = Object.entries({ program, ...scripts }).map(([name, expression]) => [`${name}.cjs`, script(expression)]);
  return folderWith({
    ...Object.fromEntries(all),
    'executions.jsonl': jsonLines(
      inputs.map((inputText, i) => ({ id: `e${i}`, inputText, outputText: outputOf(inputText), cost: i + 1 })),
    ),
    'carial.json': JSON.stringify({ capture: { command: node('program') }, checks, ...settings }, null, 2),
  });
}

export const resultsAt = async (folder: string, options = {}) => runChecks(await engineAt(folder), options);

/** As in "failed e1 e2". */
export const gist = ({ status, violations }) => [status, ...violations.map(({ id }) => id)].join(' ');
