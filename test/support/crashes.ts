import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { captureIn, inputsOf } from './capture';
import { carialJson } from './cli';
import { folderWith, ROOT } from './files';

/** By cause, the inputs that crash in that way. The program reads one from standard input. */
export type Groups = Record<string, string[]>;

export const crashFixture = (name: string) => ({
  [name]: fs.readFileSync(path.join(ROOT, 'test/fixtures/crashes', name), 'utf8'),
});

/** A folder with these files, and the inputs of these groups. */
export const crashingProject = (files: Record<string, string>, groups: Groups) =>
  folderWith({ ...files, ...inputsOf(...Object.values(groups).flat()) });

/** Captures the project, and checks that its summary and its report have exactly these groups. */
export function assertGroups(cwd: string, program: string, expected: Groups, env = process.env) {
  const { byId, stdout } = captureIn(cwd, `in --out corpus --keep-going --json ${program}`, env);
  const { crashGroups } = carialJson(['report', 'corpus', '--format', 'json', '--include-content'], { cwd });
  const inputs = (ids: string[]) => ids.toSorted((a, b) => parseInt(a) - parseInt(b)).map((id) => byId[id].inputText);
  assert.deepEqual(Object.fromEntries(crashGroups.map(({ cause, ids }) => [cause, inputs(ids)])), expected);
  const causes = (groups) => groups.map(({ cause }) => cause).sort();
  assert.deepEqual(causes(JSON.parse(stdout).crashGroups), causes(crashGroups));
}
