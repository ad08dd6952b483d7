import assert from 'node:assert/strict';
import { imported, refused } from './importing';

const lcov = (line) => `SF:a.c\nDA:${line},1\nend_of_record\n`;
const FOLDERS = { inputs: 'in', outputs: 'out' };

describe('folders', () => {
  it('are matched by name, whatever the extension, case or form of an accent', async () => {
    const files = {
      'in/sub/caf\u00e9 1.txt': 'i1',
      'out/sub/Cafe\u0301 1.out': 'o1',
      'cov/sub/caf\u00e9 1.cov.info': lcov(1),
      'in/b.txt': 'i2',
      'out/b.txt.out': 'o2',
      'cov/b/parent.info': lcov(2),
      'cov/b/child.info': lcov(3),
      'in/lonely.txt': 'i3',
      'out/stray.out': 'o4',
      'in/.DS_Store': '',
    };
    const { records, note } = await imported(files, { ...FOLDERS, coverage: 'cov' });
    assert.deepEqual(
      records.map(({ id, inputText, outputText, profile }) => [id, inputText, outputText, profile]),
      [
        ['b.txt', 'i2', 'o2', { 'a.c:2': 1, 'a.c:3': 1 }],
        ['sub/caf\u00e9 1.txt', 'i1', 'o1', { 'a.c:1': 1 }],
      ],
    );
    assert.match(note, /matches no execution \(1 output\): "stray.out"\n.*lack of an output \(1 input\): "lonely.txt"/);
  });

  it('can be globs over one folder, or outputs alone', async () => {
    const files = { 'x/1.in': 'i', 'x/1.out': 'o' };
    const { records } = await imported(files, { inputs: 'x/*.in', outputs: 'x/*.out' });
    assert.deepEqual(records, [{ id: '1.in', inputText: 'i', outputText: 'o' }]);
    assert.deepEqual((await imported(files, { outputs: 'x/*.out' })).records, [{ id: '1.out', outputText: 'o' }]);
  });

  it('are refused when a match is ambiguous or absent', async () => {
    await refused(
      imported({ 'in/a.x': '', 'in/a.y': '', 'out/a.z': '' }, FOLDERS),
      /a\.z: could belong to any of "a.x", "a.y"/,
    );
    await refused(imported({ 'in/a.x': '', 'out/a.y': '', 'out/a.z': '' }, FOLDERS), /a\.x: has several outputs/);
    await refused(imported({ 'in/a': '', 'out/b': '' }, FOLDERS), /no output matches by name: compare "b" with "a"/);
    await refused(imported({ 'in/a': '' }, FOLDERS), /out: there is no file there/);
  });
});
