import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { changeSet, emptySet, setFileText } from '../../../src/core/explore/set';
import { readSet, writeSet } from '../../../src/node/store/set-files';
import { folderWith } from '../../support/files';

const read = (text: string) => readSet(folderWith({ 'sets/a.json': text }), 'a');

const ids = fc.array(fc.string({ unit: 'binary', maxLength: 4 }), { maxLength: 4 });
const anySet = fc.record({ add: ids, dismiss: ids, addTexts: ids }).map((change) => changeSet(emptySet('a'), change));

describe('a set file', () => {
  it('gives back any set that was written', async () => {
    const folder = folderWith();
    const property = fc.asyncProperty(anySet, async (set) => {
      await writeSet(folder, set);
      assert.deepEqual(await readSet(folder, 'a'), set);
      assert.equal(fs.readFileSync(path.join(folder, 'sets', 'a.json'), 'utf8'), setFileText(set));
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('is read as JSON reads it after any edit, or refused by line', async () => {
    const typed = fc.constantFrom('', '"', '[', '}', ':', '\n', '7', '\\', 'null');
    const property = fc.asyncProperty(anySet, fc.nat(), fc.nat(3), typed, async (set, place, removed, added) => {
      const characters = [...setFileText(set)];
      const text = characters.toSpliced(place % characters.length, removed, added).join('');
      await read(text).then(
        ({ members }) => assert.deepEqual(members, JSON.parse(text.replace(/,(?=\s*[\]}])/g, '')).members ?? []),
        (error) => assert.match(String(error), /^InputError: .*a\.json:\d+: /),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('names the line and the cause of each fault', async () => {
    const faults = {
      '{\n"members": [\n"a"\n"b"]}': /a\.json:4: not valid JSON \(comma expected\)/,
      '{\n"members": ["a"],\n"members": ["b"]}': /a\.json:3: "members" is given twice/,
      '{\n"members": ["a",\nnull]}': /a\.json:3: "members\.1"/,
      '{\n\n"member": []}': /a\.json:3: .*"member"/,
      [`\n${'['.repeat(50_000)}`]: /a\.json:2: .*nested deeper/,
    };
    for (const [text, message] of Object.entries(faults)) await assert.rejects(read(text), message);
  });

  it('keeps its comments, order and layout when it is saved', async () => {
    const lines = (...members) => ['{', '\t// by hand', '\t"members": [', ...members, '\t]', '}', ''].join('\r\n');
    const folder = folderWith({ 'sets/a.json': lines('\t\t"z", // the clearest', '\t\t"m",', '\t\t"b" // doubtful') });
    await writeSet(folder, changeSet(await readSet(folder, 'a'), { add: ['c'], forget: ['m'] }));
    assert.equal(
      fs.readFileSync(path.join(folder, 'sets', 'a.json'), 'utf8'),
      lines('\t\t"z", // the clearest', '\t\t"b", // doubtful', '\t\t"c"'),
    );
  });

  it('may end a list with a comma, as deleting its last line leaves it', async () => {
    assert.deepEqual((await read('{"members": [\n"a",\n]}')).members, ['a']);
  });
});
