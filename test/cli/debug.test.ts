import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { assertRefused, carial, carialJson, CLI } from '../support/cli';
import { folderWith } from '../support/files';

const PROGRAM = `const text = require('fs').readFileSync(0, 'utf8');
function shout(line) {
  return 'undefined' + line.slice(1);
}
if (text.includes('boom')) throw new RangeError('too loud');
console.log(text.split('\\n').map((line) => (line.startsWith('!') ? shout(line) : line)).join('\\n'));
`;

describe('from a region to its defect, on the command line', () => {
  let corpus;
  before(() => {
    const inputs = {
      'a.txt': 'one\ntwo',
      'b.txt': 'one\n!two\nthree',
      'c.txt': 'three',
      'd.txt': '!a',
      'e.txt': 'a boom here',
    };
    const cwd = folderWith({
      'p.js': PROGRAM,
      ...Object.fromEntries(Object.entries(inputs).map(([name, text]) => [`in/${name}`, text])),
    });
    corpus = path.join(cwd, 'corpus');
    assert.equal(carial(['capture', 'in', '--out', 'corpus', '--', 'node', 'p.js'], { cwd }).status, 0);
    carial(['judge', corpus, 'pass', 'a.txt', 'c.txt']);
    carial(['judge', corpus, 'fail', 'b.txt', 'd.txt', '--symptom', 'says undefined']);
  });

  it('lists the suspects, and shows a failure against its nearest pass', () => {
    const [{ suspects, executions }] = carialJson(['debug', corpus, '--json']).regions;
    assert.deepEqual([suspects[0].name, suspects[0].score, executions], ['shout', 1, ['d.txt', 'b.txt']]);
    assert.match(carial(['show', corpus, 'b.txt']).stdout, /Nearest pass: a\.txt[^]*\n-two\n\+undefinedtwo/);
    assert.match(carial(['show', corpus, 'a.txt', '--coverage']).stdout, /^SF:p\.js\n[^]*FNDA:0,shout\n[^]*DA:3,0\n/);
  });

  it("stops in Node's debugger at the top suspect, with the input on standard input", async () => {
    const child = spawn(process.execPath, [CLI, 'debug', corpus, '--run', 'b.txt']);
    const steps = [
      [/break in .*p\.js:3[^]*debug> /, 'exec line\n'],
      [/'!two'/, '.exit\n'],
    ];
    let seen = '';
    child.stdout.on('data', (data) => {
      if (steps[0]?.[0].test((seen += data))) child.stdin.write(steps.shift()[1]);
    });
    assert.deepEqual([await once(child, 'close'), steps], [[0, null], []]);
  });

  it('shrinks a crash, and a failure once it has a signature', () => {
    assert.equal(carial(['shrink', corpus, 'e.txt']).stdout, 'boom');
    assertRefused(
      carial(['shrink', corpus, 'b.txt']),
      /has no signature.*carial signature .* "says undefined" --suggest/,
    );
    assertRefused(carial(['shrink', corpus, 'a.txt']), /is not a failure/);
    carial(['signature', corpus, 'says undefined', '--regex', 'undefined', '--apply']);
    assert.equal(carial(['shrink', corpus, 'b.txt']).stdout, '!');
    assertRefused(carial(['shrink', corpus, 'b.txt', '--out', path.join(corpus, 'carial.json')]), /part of the corpus/);
  });

  it('exports the smallest failures, and never into a folder that holds something', () => {
    const out = path.join(folderWith(), 'fixtures');
    const args = ['fixtures', corpus, '--region', '1', '--out', out];
    assert.equal(carial(args).status, 0);
    const read = (file) => fs.readFileSync(path.join(out, file), 'utf8');
    const { fixtures } = JSON.parse(read('fixtures.json'));
    assert.deepEqual(
      fixtures.map(({ id, input }) => [id, read(input)]),
      [
        ['d.txt', '!a'],
        ['b.txt', 'one\n!two\nthree'],
      ],
    );
    assert.equal(read(fixtures[0].wrongOutput), 'undefineda\n');
    assertRefused(carial(args), /not empty/);
  });
});
