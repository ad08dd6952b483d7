import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { range } from '../../../src/core/base/collections';
import { patternsOf } from '../../../src/core/explore/search';
import { exploreApi, findExecutions } from '../../../src/node/engine/explore';
import { insideLasso } from '../../../src/protocol/explore';
import { engineAt, engineWith, fail, judge, pass, plainRecords } from '../../support/engine';
import { idsOf, setFile, topicCorpus, topicRecords } from '../../support/topics';

const withTexts = (...texts: string[]) =>
  engineWith(texts.map((inputText, i) => ({ id: `e${i}`, inputText, outputText: `out${i}` })));
const idsIn = (groups) => groups.flatMap(({ ids }) => ids).sort();

describe('search', () => {
  it('finds whole words and phrases in any case and script', async () => {
    const engine = await withTexts('The cat sat', 'concatenate', 'CAT\n  food', 'c++ (ÉTÉ)', '我的猫很好', 'étés');
    const found = (query) => findExecutions(engine, query);
    assert.deepEqual(await found({ words: 'cat' }), [0, 2]);
    assert.deepEqual(await found({ words: 'food cat' }), [2]);
    assert.deepEqual(await found({ words: '"cat food"' }), [2]);
    assert.deepEqual(await found({ words: '"food cat"' }), []);
    assert.deepEqual(await found({ words: 'C++ été' }), [3]);
    assert.deepEqual(await found({ words: '猫' }), [4]);
    assert.deepEqual(await found({ regex: '^c', flags: 'i' }), [1, 2, 3]);
    assert.deepEqual([await found({ words: 'out1' }), await found({ words: 'out1', on: 'input' })], [[1], []]);
    await assert.rejects(found({ regex: '(' }), { name: 'InputError' });
  });

  it('takes curly and unclosed quotes for a phrase', async () => {
    const engine = await withTexts('cat food', 'food, cat');
    for (const words of ['“cat food”', '„cat food“', '"cat food'])
      assert.deepEqual(await findExecutions(engine, { words }), [0]);
  });

  it('finds a quotation mark, alone or inside a phrase', async () => {
    const engine = await withTexts('he said “hello” to me', 'a "b"', 'hello');
    for (const [words, found] of [
      ['"said “hello” to"', [0]],
      ['“', [0]],
      ['"', [1]],
    ])
      assert.deepEqual(await findExecutions(engine, { words }), found);
  });

  it('finds any text by its own words, and by no part of one', () => {
    const text = fc.string({
      unit: fc.oneof(fc.constantFrom(...' \n\\^$.*+?()[]{}|-/aÉ猫'), fc.string({ unit: 'binary', maxLength: 1 })),
    });
    const finds = (words: string, where: string) => patternsOf({ words }).every((pattern) => pattern.test(where));
    const property = fc.property(
      text.filter((one) => !/["“”„]/.test(one)),
      (one) => {
        assert.ok(finds(one, `(${one})`) && finds(`"${one}"`, `(${one.replaceAll(' ', '\t ')})`));
        assert.ok(!finds(`"x${one}"`, `yx${one.replace(/x/gi, 'y')}`));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it('finds by verdict, covered function and label', async () => {
    const engine = await engineWith(plainRecords(8));
    judge(engine, fail('e1', ['odd']), pass('e2'));
    assert.deepEqual(await findExecutions(engine, { verdict: 'fail' }), [1]);
    assert.deepEqual(await findExecutions(engine, { covers: 'branch1', verdict: 'none' }), [5]);
    const classifier = await engineWith(topicRecords(3));
    assert.deepEqual(await findExecutions(classifier, { label: 'food' }), [3, 4, 5]);
    await assert.rejects(findExecutions(classifier, { label: 'fod' }), /Choose one of: food, space, sport/);
  });

  it('cuts a runaway pattern off', async () => {
    await assert.rejects(findExecutions(await withTexts(`${'a'.repeat(60)}!`), { regex: '(a+)+$' }), /was cut off/);
  });

  it('groups every result once, and maps every execution, however few or alike they are', async () => {
    const texts = fc.array(fc.constantFrom('', '!', 'aa', 'aa bb', 'bb cc', 'dd'), { minLength: 1, maxLength: 25 });
    const property = fc.asyncProperty(texts, async (all) => {
      const engine = await withTexts(...all.with(0, all[0] || 'aa'));
      assert.deepEqual(idsIn(await exploreApi.search(engine, {})), all.map((_, i) => `e${i}`).sort());
      const { x, y } = exploreApi.map(engine);
      assert.ok([...x, ...y].every((value) => value >= 0 && value <= 1));
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('names groups by their topics', async () => {
    const groups = await exploreApi.search(await engineWith(topicRecords(20)), {});
    const food = groups.find(({ ids }) => ids.includes('food-0'));
    assert.deepEqual(idsIn([food]), idsOf('food', 20).sort());
    assert.match(food.words.join(' '), /^((bread|soup|butter|oven|salad|pepper|lunch|recipe) ?){5}$/);
  });
});

describe('sets', () => {
  it('grow from typed text, and never offer a member or a dismissed execution again', async () => {
    const engine = await engineAt(topicCorpus(10));
    await exploreApi.createSet(engine, { name: 'space', addTexts: ['a rocket in orbit'] });
    const similar = async () => idsIn(await exploreApi.similar(engine, { name: 'Space', count: 4 }));
    const first = await similar();
    await exploreApi.changeSet(engine, { name: 'space', add: first.slice(1), dismiss: [first[0]] });
    const both = new Set([...first, ...(await similar())]);
    assert.equal([...both].filter((id) => id.startsWith('space')).length, 8);
    await exploreApi.createSet(engine, { name: 'odd', addTexts: ['zzz'] });
    await assert.rejects(exploreApi.similar(engine, { name: 'odd' }), /has none of its words/);
  });

  it('are files in a stable order, which changes made at once all reach', async () => {
    const engine = await engineAt(topicCorpus(3));
    await exploreApi.createSet(engine, { name: 'a', add: ['sport-1', 'food-2'] });
    const changes = [{ add: ['food-0'] }, { dismiss: ['food-2'] }, { add: ['space-0'] }];
    await Promise.all(changes.map((change) => exploreApi.changeSet(engine, { name: 'a', ...change })));
    assert.deepEqual(JSON.parse(fs.readFileSync(path.join(engine.folder, 'sets', 'a.json'), 'utf8')), {
      version: 1,
      texts: [],
      members: ['food-0', 'space-0', 'sport-1'],
      dismissed: ['food-2'],
    });
  });

  it('refuse a name that is taken or is no file name, and an unknown id', async () => {
    const engine = await engineAt(topicCorpus(3, [], { 'sets/taken.json': setFile([]) }));
    for (const name of ['../up', 'a/b', '', 'NUL', 'end.', 'TAKEN']) {
      await assert.rejects(exploreApi.createSet(engine, { name }), { name: 'InputError' });
    }
    await assert.rejects(exploreApi.createSet(engine, { name: '語'.repeat(80) }), /at most 200 bytes/);
    await assert.rejects(async () => exploreApi.createSet(engine, { name: 'b', add: ['nope'] }), /"nope"/);
    assert.deepEqual(fs.readdirSync(path.join(engine.folder, 'sets')), ['taken.json']);
  });

  it('are read as editors save them, and one bad file hides no other', async () => {
    const files = {
      'sets/good.json': '\uFEFF{\r\n"members": ["food-0", "gone"]\r\n}\r\n',
      'sets/later.json': '{"version": 2}',
      'sets/merged.json': '{\n<<<<<<< ours\n',
    };
    const { sets, problems } = await exploreApi.sets(await engineAt(topicCorpus(3, [], files)));
    assert.deepEqual(
      sets.map(({ name, members, gone }) => [name, members, gone]),
      [['good', 1, 1]],
    );
    assert.match(problems.join('\n'), /later.json:1: .*newer CARIAL\n.*merged.json:2: a merge conflict/);
  });

  it('keep a file whose extension is in capitals', async () => {
    const engine = await engineAt(topicCorpus(3, [], { 'sets/UP.JSON': setFile(['food-0']) }));
    await assert.rejects(exploreApi.createSet(engine, { name: 'up' }), /already a set named "UP"/);
    const { members } = await exploreApi.changeSet(engine, { name: 'up', add: ['food-1'] });
    assert.deepEqual(members, ['food-0', 'food-1']);
    assert.deepEqual(fs.readdirSync(path.join(engine.folder, 'sets')), ['UP.JSON']);
  });

  it('say when their members are gone, and take out such an id but not a mistyped one', async () => {
    const engine = await engineAt(topicCorpus(3, [], { 'sets/a.json': setFile(['gone']) }));
    await assert.rejects(exploreApi.similar(engine, { name: 'a' }), /its members are gone/);
    await assert.rejects(exploreApi.changeSet(engine, { name: 'a', forget: ['gnoe'] }), /"gnoe"/);
    assert.deepEqual((await exploreApi.changeSet(engine, { name: 'a', forget: ['gone'] })).members, []);
  });

  it('have a risk of their own', async () => {
    const engine = await engineWith(plainRecords(20));
    await exploreApi.createSet(engine, { name: 'two', add: ['e0', 'e1'] });
    assert.equal((await exploreApi.sets(engine)).sets[0].risk, undefined);
    judge(engine, fail('e0', ['odd'], 'trivial'), fail('e1', ['odd'], 'trivial'));
    assert.equal((await exploreApi.sets(engine)).sets[0].risk.estimate, 2000);
    judge(engine, pass('e1'));
    assert.equal((await exploreApi.sets(engine)).sets[0].risk.estimate, 1000);
  });

  it('are not deleted while a check tests them', async () => {
    const check = { name: 't', kind: 'behaviour', set: 'a', expect: 'output', label: 'food' };
    const engine = await engineAt(topicCorpus(3, [check], { 'sets/a.json': setFile([]) }));
    await assert.rejects(exploreApi.deleteSet(engine, { name: 'A' }), /the check "t" tests/);
  });
});

describe('the map', () => {
  it('puts each execution beside one of its topic, the same way every time', async () => {
    const { ids, x, y } = exploreApi.map(await engineWith(topicRecords(50)));
    ids.forEach((id, a) => {
      const distance = (b: number) => Math.hypot(x[a] - x[b], y[a] - y[b]);
      const [nearest] = range(ids.length)
        .filter((b) => b !== a)
        .sort((b, c) => distance(b) - distance(c));
      assert.equal(ids[nearest].split('-')[0], id.split('-')[0]);
    });
    assert.deepEqual(exploreApi.map(await engineWith(topicRecords(50))).x, x);
  });

  it('colours sure and unsure verdicts apart, and regions', async () => {
    const engine = await engineWith(plainRecords(4));
    judge(engine, fail('e0', ['odd']), { ...pass('e1'), unsure: true });
    const { legend, entries } = await exploreApi.mapColours(engine, { by: 'verdict' });
    assert.deepEqual(
      legend.map(({ name, estimated }) => [name, estimated]),
      [
        ['fail', false],
        ['maybe right', true],
      ],
    );
    assert.deepEqual(entries, [0, 1, -1, -1]);
    assert.deepEqual((await exploreApi.mapColours(engine, { by: 'region' })).legend[0], {
      name: 'odd',
      colour: 0,
      count: 1,
    });
  });

  it('selects within a lasso that is not convex', () => {
    const path = [
      [0, 0],
      [4, 0],
      [4, 4],
      [2, 1],
      [0, 4],
    ] as const;
    assert.deepEqual(insideLasso({ x: [2, 2, 0.5, 5], y: [0.5, 3, 2, 1] }, path), [0, 2]);
  });
});
