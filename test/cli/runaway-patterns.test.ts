import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { textData } from '../../src/core/checks/documents';
import { alikeWhenMasked, maskerOf } from '../../src/core/corpus/masks';
import { globFiles } from '../../src/node/files/time-limit';
import { readSettings, updateSetting } from '../../src/node/store/settings-file';
import { captureIn, inputsOf, outputsOf, recordsIn } from '../support/capture';
import { checkedCorpus, node, script } from '../support/checks';
import { assertRefused, carial } from '../support/cli';
import { copyOf, folderWith } from '../support/files';

const RUNAWAY = '(\\w+ ?)+: \\d+ms';
const PROSE = 'every word of this sentence doubles the number of ways in which the pattern can fail';

/** A pattern that is not cut off would otherwise outlive the tests. */
const run = (args: string[], cwd?: string) => carial(args, { cwd, timeout: 60_000, killSignal: 'SIGKILL' });

function assertCutOff(result, pattern: string, id?: string) {
  assertRefused(result, /was cut off/);
  assert.ok(result.stderr.includes(pattern), result.stderr);
  if (id) assert.ok(result.stderr.includes(`"${id}"`), result.stderr);
}

describe('a mask that runs away', () => {
  let captured: string;
  const changeProgram = (project, output) => fs.writeFileSync(path.join(project, 'program.cjs'), script(output));
  const maskWith = (project, ...masks) => updateSetting(path.join(project, 'corpus'), 'masks', () => masks);

  before(() => {
    captured = folderWith({ ...inputsOf('a', PROSE), 'program.cjs': script('text') });
    captureIn(captured, ['in', '--out', 'corpus', '--preset', 'none', '--', ...node('program')]);
    changeProgram(captured, 'text + "."');
    captureIn(captured, '--again corpus');
  });

  for (const command of ['report', 'changes']) {
    it(`ends ${command} with an error that names it`, async () => {
      const project = copyOf(captured);
      await maskWith(project, '\\d+', RUNAWAY, 'x');
      assertCutOff(run([command, 'corpus'], project), `the mask /${RUNAWAY}/ in carial.json`, '1.txt');
    });
  }

  it('ends a capture, which leaves the corpus as it was and runs no input twice', async () => {
    const project = copyOf(captured);
    const corpus = path.join(project, 'corpus');
    const before = [recordsIn(corpus), fs.readdirSync(path.join(corpus, 'history'))];
    changeProgram(project, '(require("fs").appendFileSync("runs", "."), text + "!")');
    await maskWith(project, RUNAWAY);
    assertCutOff(run(['capture', '--again', 'corpus'], project), RUNAWAY, '1.txt');
    assert.deepEqual([recordsIn(corpus), fs.readdirSync(path.join(corpus, 'history'))], before);

    await maskWith(project);
    assert.deepEqual(outputsOf(captureIn(project, '--again corpus').records), ['a!', `${PROSE}!`]);
    assert.equal(fs.readFileSync(path.join(project, 'runs'), 'utf8'), '..');
  });

  it('ends an import, which leaves the corpus as it was', async () => {
    const project = folderWith({ 'a.csv': `id,input,output\nx,1,${PROSE}\n`, 'b.csv': `id,input,output\nx,1,b\n` });
    assert.equal(run(['import', 'a.csv', '--out', 'corpus'], project).status, 0);
    await maskWith(project, RUNAWAY);
    assertCutOff(run(['import', 'b.csv', '--out', 'corpus', '--replace'], project), RUNAWAY, 'x');
    assert.deepEqual(outputsOf(recordsIn(path.join(project, 'corpus'))), [PROSE]);
  });

  it('is cut off in a copy of the settings too', async () => {
    const settings = await readSettings(folderWith({ 'carial.json': JSON.stringify({ masks: ['^(a+)+$'] }) }));
    const mask = maskerOf(structuredClone(settings));
    assert.throws(() => mask(`${'a'.repeat(36)}!`, 'e7'), /the mask \/\^\(a\+\)\+\$\/ .* on "e7"/);
    assert.equal(mask('aa'), '‹masked›');
  });

  it('names the one execution among many that it is cut off on', async () => {
    const settings = await readSettings(folderWith({ 'carial.json': JSON.stringify({ masks: [RUNAWAY] }) }));
    const pairs = ['took: 2ms', 'other', PROSE].map((text, i) => ({
      id: `e${i}`,
      before: textData('took: 1ms'),
      after: textData(text),
    }));
    assert.deepEqual(alikeWhenMasked(settings, [...pairs.slice(0, 2), { id: 'none' }]), [true, false, false]);
    assert.throws(() => alikeWhenMasked(settings, pairs), /cut off.* on "e2"/);
  });
});

describe('a glob', () => {
  it('that runs away ends a capture', () => {
    const [project, glob] = [folderWith({ [`in/${'a'.repeat(100)}`]: '' }), `${'*a'.repeat(12)}*b`];
    assertCutOff(run(['capture', `in/${glob}`, '--out', 'corpus', '--', 'node', '-v'], project), glob);
  });

  it('finds files at any depth, and is cut off with its folder named if it runs away', async () => {
    const folder = folderWith({ 'a.txt': '', 'deep/b.txt': '', [`deep/${'a'.repeat(100)}`]: '' });
    assert.deepEqual((await globFiles('**/*.txt', folder)).sort(), ['a.txt', 'deep/b.txt']);
    await assert.rejects(globFiles(`**/${'*a'.repeat(12)}*b`, folder), /the glob \*\*.* was cut off.*deep"/);
  });
});

describe('a pattern that runs away is named, with its execution', () => {
  const golden = { kind: 'golden', command: node('program') };
  const nested = '//*[count(//*[count(//*[count(//*[count(//*) = 0]) = 1]) = 1]) = 1]';
  const query = `$[?search(@, '([a-z]+ ?)+: x')]`;
  const cases = {
    'a mask': [RUNAWAY, PROSE, golden, { masks: [RUNAWAY] }],
    'a signature': [RUNAWAY, PROSE, { kind: 'signature', regex: RUNAWAY }],
    'an XPath': [nested, `<a>${'<b/>'.repeat(300)}</a>`, { kind: 'signature', xpath: nested }],
    'a JSONPath': [query, JSON.stringify([PROSE]), { kind: 'signature', jsonpath: query }],
    'a number': [RUNAWAY, PROSE, { ...golden, number: { regex: RUNAWAY } }],
    'a transformation': [RUNAWAY, PROSE, { kind: 'metamorphic', transform: { regex: RUNAWAY } }],
    'a behaviour test': [RUNAWAY, PROSE, { kind: 'behaviour', set: 'all', expect: 'output', matches: RUNAWAY }],
  };
  for (const [where, [pattern, input, check, settings]] of Object.entries(cases)) {
    it(`in ${where}`, () => {
      const corpus = checkedCorpus([input], 'text', [{ name: 'slow', ...check }], {}, settings);
      copyOf(folderWith({ 'sets/all.json': '{"members": ["e0"]}' }), corpus);
      assertCutOff(run(['check', corpus]), pattern, 'e0');
    });
  }

  it('in a search, and in the preview of a signature', () => {
    const corpus = checkedCorpus(['a', PROSE], 'text', []);
    assertCutOff(run(['search', corpus, '--regex', RUNAWAY]), RUNAWAY, 'e1');
    assertCutOff(run(['signature', corpus, 'slow', '--regex', RUNAWAY]), RUNAWAY, 'e1');
  });
});
