import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { folderWith, ROOT } from '../support/files';

const program = (name: string) => (process.platform === 'win32' ? `${name}.cmd` : name);
const CODE = program('vscode/bin/code');
const SERVER = program('server/bin/code-server');
const CONDA = ['bin/node', 'share/code-server/out/node/entry.js'].map(
  (file) => `.cache/carial-dev/code-server/${file}`,
);

/** A home folder with these empty programs in it, and nothing else on PATH. */
function machineWith(files: string[], variables = {}) {
  const home = folderWith(Object.fromEntries(files.map((file) => [file, ''])));
  for (const file of files) fs.chmodSync(path.join(home, file), 0o755);
  const PATH = ['vscode/bin', 'server/bin'].map((folder) => path.join(home, folder)).join(path.delimiter);
  const env = { SystemRoot: process.env.SystemRoot, HOME: home, USERPROFILE: home, PATH, ...variables };
  const node = (...args: string[]) => spawnSync(process.execPath, args, { cwd: ROOT, env, encoding: 'utf8' });
  const findEditor = (display: boolean) => {
    const script = `import('./scripts/parts/find-editor.js')
      .then(({ findEditor }) => findEditor({ display: ${display} }))
      .then((editor) => console.log(JSON.stringify(editor)), (error) => console.log(JSON.stringify(error.message)))`;
    return JSON.parse(node('-e', script).stdout);
  };
  return { at: (file: string) => path.join(home, file), node, findEditor };
}

describe('finding an editor for npm start and npm test', () => {
  it('takes an installed VS Code, and code-server when there is no display', () => {
    const { at, findEditor } = machineWith([CODE, 'vscode/code', SERVER, ...CONDA]);
    assert.equal(findEditor(true).desktop, at('vscode/code'));
    assert.equal(findEditor(false).cli[0].toLowerCase(), at(SERVER).toLowerCase());
  });

  it('passes over the "code" of a remote session, and takes what micromamba installed before', () => {
    const { at, findEditor } = machineWith([CODE, ...CONDA]);
    assert.deepEqual(findEditor(true), { cli: CONDA.map(at) });
  });

  it('says what it tried and what to install', () => {
    assert.match(machineWith([]).findEditor(false), /"micromamba" is not on PATH.*Install VS Code, code-server/s);
  });

  it('fails before any test if the editor that is named is not there', () => {
    const { status, stderr } = machineWith([SERVER], { CARIAL_VSCODE: 'missing' }).node('scripts/test.js');
    assert.equal(stderr.trim(), 'CARIAL_VSCODE is "missing", which is not a program.');
    assert.equal(status, 1);
  });
});
