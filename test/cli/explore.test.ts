import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { readXml } from '../../src/core/checks/documents';
import { assertRefused, carial, carialJson } from '../support/cli';
import { jsonLines, parseJsonLines } from '../support/files';
import { idsOf, setFile, topicCorpus } from '../support/topics';

describe('carial search, set, map and behaviour', () => {
  it('start a set from a search, and grow it by groups', () => {
    const folder = topicCorpus(15);
    const input = carial(['search', folder, 'rocket', 'orbit', '--ids']).stdout;
    assert.equal(carial(['set', 'create', folder, 'space', '-'], { input }).status, 0);
    const grow = ['set', 'grow', folder, 'space', '--count', '8', '--groups', '2'];
    const { groups } = carialJson([...grow, '--json']);
    assert.match(carial([...grow, '--add', '1', '--dismiss', '2']).stdout, /^Group 1 \(\d+\): \w+, /);
    const { members, dismissed } = carialJson(['set', 'show', folder, 'space', '--json']);
    assert.deepEqual(members, [...input.trim().split('\n'), ...groups[0].ids].sort());
    assert.deepEqual(dismissed, groups[1].ids.sort());
    assertRefused(carial([...grow, '--add', '7']), /there is no group 7/);
  });

  it('review a set alone, and list its risk', () => {
    const folder = topicCorpus(5, [], { 'sets/one.json': setFile(['food-1']) });
    const input = jsonLines([{ id: 'food-1', verdict: 'fail', label: 'sport' }]);
    const messages = parseJsonLines(carial(['set', 'review', folder, 'one', '--stdio'], { input }).stdout);
    assert.deepEqual(
      messages.map(({ id, reason }) => id ?? reason),
      ['food-1', 'exhausted'],
    );
    assert.match(carial(['set', 'list', folder]).stdout, /one +1 +1 +1 +8,000 /);
  });

  it('write the map as JSON or SVG', () => {
    const folder = topicCorpus(5, [], { 'sets/a & b.json': setFile(['space-0']) });
    const { points } = carialJson(['map', folder]);
    assert.deepEqual([points.length, points[0].id, points[0].set], [15, 'space-0', 'a & b']);
    const out = path.join(folder, 'map.svg');
    carial(['map', folder, '--out', out]);
    assert.match(readXml(fs.readFileSync(out, 'utf8')).documentElement.textContent, /in no set \(14\)a & b \(1\)/);
    for (const file of ['carial.json', 'sets/a & b.json', 'history/capture-1.jsonl']) {
      assertRefused(carial(['map', folder, '--out', path.join(folder, file)]), /part of the corpus/);
    }
  });

  it('run a behaviour test as a check, and beside another version', () => {
    const test = {
      name: 'lol',
      kind: 'behaviour',
      set: 's',
      expect: 'invariant',
      label: 'sport',
      threshold: 0.3,
      transform: { append: ' lol' },
    };
    const folder = topicCorpus(10, [test], { 'sets/s.json': setFile(idsOf('food', 10)) });
    const checked = carial(['check', folder, '--json']);
    assert.deepEqual([checked.status, JSON.parse(checked.stdout).checks[0].violations], [1, idsOf('food', 10)]);
    const { status, stdout } = carial([
      'behaviour',
      folder,
      '--versus',
      'node fixed.cjs {input}',
      '--between',
      '0.5,1',
    ]);
    assert.match(stdout, /FAILED \(this version\).*\n +PASSED \(other version\)[^]*#+ 10[^]*food-9 {2}0 -> 1/);
    assert.equal(status, 1);
  });
});
