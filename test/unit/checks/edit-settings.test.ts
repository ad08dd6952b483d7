import fc from 'fast-check';
import { parse, visit } from 'jsonc-parser';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { removeCheck } from '../../../src/node/checks/edit-checks';
import { behaviourApi } from '../../../src/node/engine/behaviour';
import { editJson } from '../../../src/node/files/json-edit';
import { updateSetting } from '../../../src/node/store/settings-file';
import { engineAt } from '../../support/engine';
import { idsOf, setFile, topicCorpus } from '../../support/topics';

const SETTINGS = `// Ask before changing the losses.
{
    "capture": {
        // The model needs no flags.
        "command": ["node", "model.cjs", "{input}"], /* from the root */
        "timeout": "10s" // slow on laptops
    },
    "checks": [ // run nightly
        // Guards the old bug.
        { "name": "no NaN", "kind": "signature", "regex": "NaN" /* or null? */ }, // since May

        {
            "name": "space", "kind": "behaviour",
            "set": "space", // grown by hand
            "expect": "output",
            /* Agreed with the team. */
            "atLeast": 9e-1,
            "label": "space"
        } // the main one
        // { "name": "later" }
    ]
}
`;
const TEST = { kind: 'behaviour', name: 'space', set: 'space', expect: 'output', label: 'space', atLeast: 0.9 };

async function after(edit: (folder: string) => Promise<unknown>) {
  const folder = topicCorpus(2, [], { 'carial.json': SETTINGS, 'sets/space.json': setFile(idsOf('space', 2)) });
  await edit(folder);
  return fs.readFileSync(path.join(folder, 'carial.json'), 'utf8');
}

const afterSaving = (test, replacing?: string) =>
  after(async (folder) => behaviourApi.saveBehaviourTest(await engineAt(folder), { test, replacing }));

describe('an edit of carial.json', () => {
  it('changes only the fields of a behaviour test that differ', async () => {
    assert.equal(await afterSaving(TEST, 'space'), SETTINGS);
    assert.equal(
      await afterSaving({ ...TEST, name: 'renamed', atLeast: 1 }, 'space'),
      SETTINGS.replace('"name": "space"', '"name": "renamed"').replace('9e-1', '1'),
    );
  });

  it("adds a test in the file's own indentation, and leaves each comment beside its check", async () => {
    const added = JSON.stringify({ name: 'new', ...TEST }, null, 4).replace('"name": "space"', '"name": "new"');
    assert.equal(
      await afterSaving({ ...TEST, name: 'new' }),
      SETTINGS.replace('} // the main one', `}, // the main one\n${added.replace(/^/gm, ' '.repeat(8))}`),
    );
  });

  it('deletes a check with nothing but the comments inside it', async () => {
    assert.equal(
      await after((folder) => removeCheck(folder, 'no NaN')),
      SETTINGS.replace(/\{ "name": "no NaN".*\}, /, ''),
    );
  });

  it('keeps the comments inside "capture", even of a field that goes', async () => {
    const capture = { command: ['node', 'fixed.cjs', '{input}', '-v'], preset: 'node' };
    assert.equal(
      await after((folder) => updateSetting(folder, 'capture', () => capture)),
      SETTINGS.replace('"model.cjs", "{input}"', '"fixed.cjs", "{input}", "-v"').replace(
        '"timeout": "10s" // slow on laptops',
        '// slow on laptops\n        "preset": "node"',
      ),
    );
  });
});

describe('editing any JSON with comments', () => {
  const key = fc.constantFrom('a', 'b', 'c', '//', '"/*');
  const scalar = fc.constantFrom(1, 2, null, true, 'x', '// no comment', ']');
  const { object } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, scalar, fc.array(tie('value'), { maxLength: 4 }), tie('object')),
    object: fc.dictionary(key, tie('value'), { maxKeys: 4, noNullPrototype: true }),
  }));
  const gaps = fc.infiniteStream(fc.constantFrom('', ' ', '\n  ', '\r\n', ' // #, ]\n', '/* #, */', '\n/* #\n*/ '));

  /** With a gap around every token. Comments are numbered, and those inside an element of an array are marked. */
  function written(value, stream: Iterator<string>) {
    let count = 0;
    function write(value, isInElement: boolean) {
      const gap = () => stream.next().value.replace('#', `${isInElement ? 'inner' : 'outer'} ${count++}`);
      if (typeof value !== 'object' || value === null) return JSON.stringify(value);
      const isArray = Array.isArray(value);
      const entries = Object.entries(value).map(
        ([name, one]) =>
          gap() +
          (isArray ? '' : `${JSON.stringify(name)}${gap()}:${gap()}`) +
          write(one, isInElement || isArray) +
          gap(),
      );
      const end = (entries.length > 0 && count % 3 === 0 ? ',' : '') + gap();
      return isArray ? `[${entries.join(',')}${end}]` : `{${entries.join(',')}${end}}`;
    }
    return write(value, false);
  }

  function commentsOf(text: string) {
    const comments = [];
    visit(
      text,
      { onComment: (at, length) => comments.push(text.slice(at, at + length)) },
      { allowTrailingComma: true },
    );
    return comments;
  }

  it('gives the value, and loses no comment that is outside a deleted element', () => {
    const property = fc.property(object, object, gaps, (before, after, stream) => {
      const text = written(before, stream);
      assert.equal(editJson(text, before), text);
      const [edited, errors] = [editJson(text, after), []];
      assert.deepEqual(parse(edited, errors, { allowTrailingComma: true }), after);
      assert.deepEqual(errors, []);
      const outer = (json) => commentsOf(json).filter((comment) => comment.includes('outer'));
      assert.deepEqual(outer(edited).sort(), outer(text).sort());
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });

  it('keeps a list on one line as it grows and shrinks', () => {
    assert.equal(editJson('{ "a": ["x", "y"] }', { a: ['y', 'z'], b: [1] }), '{ "a": ["y", "z"], "b": [1] }');
    assert.equal(editJson('{"a": ["x"]}', { a: ['w', 'x'] }), '{"a": ["w", "x"]}');
  });
});
