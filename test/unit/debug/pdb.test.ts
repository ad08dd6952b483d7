import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { asPython } from '../../../src/node/capture/presets/python';
import { underPythonDebugger } from '../../../src/node/debug/launch';
import { folderWith } from '../../support/files';

describe('debugging Python', () => {
  const cwd = folderWith({ 'p.py': 'import sys\ntext = sys.stdin.read()\nprint(len(text))\n', 'in.txt': 'the input' });
  const launch = {
    cwd,
    inputFile: path.join(cwd, 'in.txt'),
    readsStandardInput: true,
    runsOnNode: false,
    breakpoint: { file: 'p.py', line: 3, name: '', score: 1 },
  };

  it('stops at the suspect, with the input on standard input', () => {
    const [python, ...words] = underPythonDebugger(asPython(['python3', '-u', 'p.py'], cwd), [], launch);
    const { stdout } = spawnSync(python, words, { cwd, input: 'p text\nq\ny\n', encoding: 'utf8' });
    assert.match(stdout, /p\.py\(3\)[^]*'the input'/);
  });

  it("gives a named Python debugger the script and not the interpreter, and leaves gdb's command alone", () => {
    const under = (...prefix) => underPythonDebugger(asPython(['env/bin/python', 'p.py', 'x'], cwd), prefix, launch);
    assert.deepEqual(under('python3', '-m', 'pdb'), ['env/bin/python', '-m', 'pdb', 'p.py', 'x']);
    assert.deepEqual(under('pudb'), ['pudb', 'p.py', 'x']);
    assert.equal(under('gdb', '--args'), undefined);
  });
});
