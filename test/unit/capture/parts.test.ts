import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { range } from '../../../src/core/base/collections';
import { joinCommand, parseExitCodes, splitCommand } from '../../../src/core/base/command-line';
import { inShard, missingShards, parseShard } from '../../../src/core/base/shard';
import { languageOf } from '../../../src/core/corpus/languages';
import { parsePrediction } from '../../../src/core/corpus/record';
import { timeoutMs } from '../../../src/core/settings/capture';
import { spreadFirst } from '../../../src/node/capture/first-runs';
import { findInputs } from '../../../src/node/capture/inputs';
import { Journal } from '../../../src/node/capture/journal';
import { guessPreset } from '../../../src/node/capture/presets';
import { folderWith } from '../../support/files';

const SEEDED = { seed: 3 };

describe('a typed command', () => {
  it('is split outside quotes, and keeps backslashes', () => {
    assert.deepEqual(splitCommand(`C:\\bin\\x.exe --to="a b" '' 'it"s'`), ['C:\\bin\\x.exe', '--to=a b', '', 'it"s']);
  });

  it('reads back as the words that it was made from', () => {
    const words = fc.array(fc.string({ unit: fc.constantFrom(...'a \'"\\|>2&\n') }));
    fc.assert(
      fc.property(words, (command) => assert.deepEqual(splitCommand(joinCommand(command)), command)),
      SEEDED,
    );
  });

  it('is refused if it needs a shell', () => {
    assert.throws(() => splitCommand('tool {input} > out'), /no shell/);
    assert.throws(() => splitCommand('tool "a'), /not closed/);
  });
});

describe('capture settings', () => {
  it('read times and exit codes', () => {
    assert.deepEqual(['30s', '2m', '500ms', '1.5'].map(timeoutMs), [30_000, 120_000, 500, 1500]);
    assert.deepEqual(parseExitCodes('1, 2,0'), [0, 1, 2]);
    assert.throws(() => parseExitCodes('1-3'), /"1-3" is not an exit code/);
  });

  it('put each id in exactly one shard', () => {
    const shardsOf = (id: string, count: number) => range(count).filter((i) => inShard(id, { index: i + 1, count }));
    fc.assert(
      fc.property(fc.string(), fc.integer({ min: 1, max: 20 }), (id, count) => shardsOf(id, count).length === 1),
      SEEDED,
    );
    for (const text of ['0/4', '5/4', '1', '1/0']) assert.throws(() => parseShard(text), /not a part of a whole/);
  });

  it('guess a preset only where it is plain', () => {
    const cwd = folderWith({ tool: '#!/usr/bin/env python3\n', 'run.sh': '#!/bin/sh\nnode a.js\n' });
    for (const script of ['tool', 'run.sh']) fs.chmodSync(path.join(cwd, script), 0o755);
    const guesses = {
      'node a.js': 'node',
      'npx tsx a.ts': 'node',
      '.venv/bin/python3.12 a.py': 'python',
      'java -jar a.jar': 'java',
      'node a.js {coverage}': 'file',
      './tool': process.platform === 'win32' ? 'none' : 'python',
      './run.sh': 'none',
      'nodemon a.js': 'none',
    };
    for (const [line, preset] of Object.entries(guesses)) assert.equal(guessPreset(line.split(' '), cwd), preset, line);
  });
});

describe('what a run printed', () => {
  it('is a prediction as a label or as JSON', () => {
    assert.deepEqual(parsePrediction('spam\r\n'), { prediction: { label: 'spam' } });
    assert.deepEqual(parsePrediction('{"probabilities": {"a": 0.2, "b": 0.8}, "embedding": [1]}'), {
      prediction: { label: 'b', probabilities: { a: 0.2, b: 0.8 } },
      embedding: [1],
    });
    for (const text of ['', 'loading\nspam', '{}', '{"label"', '{"label": "a", "probabilities": {"a": 7}}']) {
      assert.throws(() => parsePrediction(text), { name: 'InputError' }, text);
    }
  });

  it('has a language by its extension, or by how it opens', () => {
    assert.equal(languageOf('md', '<p>'), 'markdown');
    const guessed = ['<h1>a</h1>', '<rss>', '[{"a": 1}]', '[link](a)'].map((text) => languageOf('', text));
    assert.deepEqual(guessed, ['html', 'xml', 'json', undefined]);
  });
});

describe('finding inputs', () => {
  const names = ['in/a.md', 'in/sub/b.md', 'in/c.txt', 'in/.DS_Store', 'in/Thumbs.db', 'in/corpus/x', 'o[1]/d.md'];
  const cwd = folderWith(Object.fromEntries(names.map((name) => [name, ''])));
  const idsOf = async (...patterns: string[]) =>
    (await findInputs(patterns, cwd, path.join(cwd, 'in/corpus'))).found.map(({ id }) => id).sort();

  // Other systems allow no such name.
  if (process.platform === 'linux') {
    it('refuses a name that is not UTF-8', async () => {
      const folder = folderWith();
      fs.writeFileSync(Buffer.from(`${folder}/caf\xe9`, 'latin1'), '');
      await assert.rejects(idsOf(folder), /its name is not valid UTF-8/);
    });
  }

  it('leaves out hidden files and the corpus itself', async () => {
    assert.deepEqual(await idsOf('in'), ['a.md', 'c.txt', 'sub/b.md']);
  });

  it('gives the same ids for a glob, and for the names that a shell makes of it', async () => {
    assert.deepEqual(await idsOf('in/**/*.md'), ['a.md', 'sub/b.md']);
    assert.deepEqual(await idsOf('in/a.md', 'in/sub/b.md', 'in/a.md'), ['a.md', 'sub/b.md']);
    assert.deepEqual(await idsOf(`${cwd}/in/*.md`), ['a.md']);
  });

  it('takes a name that exists as it stands', async () => {
    assert.deepEqual(await idsOf('o[1]/*.md'), ['d.md']);
    assert.deepEqual(await idsOf('o[1]', 'in/sub'), ['in/sub/b.md', 'o[1]/d.md']);
  });

  it('runs first a few from all over the list', () => {
    assert.deepEqual(spreadFirst(range(100)).slice(0, 6), [10, 30, 50, 70, 90, 0]);
    assert.deepEqual(spreadFirst([7, 8]), [7, 8]);
  });
});

describe('the journal', () => {
  it('gives back every whole entry, wherever its file was cut', async () => {
    const folder = folderWith();
    const written = new Journal(folder, 'abc');
    const entries = ['é', '日本', 'c'].map((id) => ({ record: { id, outputText: `${id}\n` } }));
    entries.forEach((entry) => written.append(entry));
    written.close();
    const file = path.join(
      folder,
      fs.readdirSync(folder).find((name) => name.startsWith('abc')),
    );
    const whole = fs.readFileSync(file);
    for (let length = 0; length <= whole.length; length++) {
      fs.writeFileSync(file, whole.subarray(0, length));
      const journal = new Journal(folder, 'abc');
      await journal.resume(() => {});
      const found = entries.flatMap(({ record }) => (journal.has(record.id) ? journal.read(record.id) : []));
      journal.close();
      assert.deepEqual(found, entries.slice(0, whole.toString('utf8', 0, length).split('}}').length - 1));
    }
  });
});

describe('messages', () => {
  it('name the shards that a corpus lacks', () => {
    const files = (...names) => names.map((name) => `executions${name}.jsonl`);
    assert.deepEqual(missingShards(files('', '-1-of-2', '-2-of-2')), []);
    assert.match(missingShards(files('-1-of-3', '-3-of-3'))[0], /^shard 2\/3 is missing, so/);
    assert.match(missingShards(files('-2-of-4'))[0], /^shard 1\/4 is missing, with 2 more/);
  });
});
