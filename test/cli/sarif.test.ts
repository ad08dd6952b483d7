import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { carial, carialJson, CLI } from '../support/cli';
import { engineAt, fail, judge, pass } from '../support/engine';
import { copyOf, corpusWith, folderWith } from '../support/files';

const LIBRARY = 'lib/a b#1%é.js';
const PROGRAM = {
  'app/main.js': `const text = require('fs').readFileSync(process.argv[2], 'utf8');
if (text.includes('boom')) process.exit(3);
console.log(text.includes('odd') ? require(${JSON.stringify(`../${LIBRARY}`)}).odd(text) : text);`,
  [LIBRARY]: `exports.odd = function odd(text) {\n  return text.toUpperCase();\n};\n`,
};
const INPUTS = { 'a.txt': 'a', 'b.txt': 'b', 'odd 1.txt': 'odd 1', 'odd 2.txt': 'odd 2', 'deep/[boom].txt': 'boom' };

function repositoryWith(files) {
  const root = folderWith(files);
  execFileSync('git', ['init', '-q', root]);
  return root;
}

async function captured(root, inputs, corpus) {
  const { status, stderr } = carial(['capture', inputs, '--out', corpus, '--', 'node', 'main.js', '{input}'], {
    cwd: path.join(root, 'app'),
  });
  assert.equal(status, 0, stderr);
  const failures = ['odd 1.txt', 'odd 2.txt'].map((id) => fail(id, ['shouts']));
  judge(await engineAt(corpus), pass('a.txt'), pass('b.txt'), ...failures);
  return corpus;
}

/** An imported corpus whose one failure alone covers these files. */
async function imported(...files) {
  const profile = Object.fromEntries(files.map((file, i) => [`${file}:${i + 1}:f`, 1]));
  const corpus = corpusWith([
    { id: 'good', outputText: 'good' },
    { id: 'bad', outputText: 'bad', profile },
  ]);
  judge(await engineAt(corpus), pass('good'), fail('bad', ['wrong']));
  return corpus;
}

const sarifOf = (corpus, cwd = folderWith(), ...args) =>
  carialJson(['report', corpus, '--format', 'sarif', ...args], { cwd });

const fileOf = ({ physicalLocation }) => decodeURIComponent(physicalLocation.artifactLocation.uri);
const filesOf = (log) => log.runs[0].results.map(({ locations }) => fileOf(locations[0]));

describe('a SARIF report', () => {
  describe('of a program that runs in a subfolder', () => {
    let root, corpus, log;
    before(async () => {
      root = repositoryWith(PROGRAM);
      copyOf(folderWith(INPUTS), path.join(root, 'data', 'inputs'));
      corpus = await captured(root, '../data/inputs', path.join(root, 'qa', 'corpus'));
      log = sarifOf(corpus);
    });

    it("names suspects and crashes' inputs from the repository's root, wherever it is asked for", async () => {
      assert.deepEqual(filesOf(log), [LIBRARY, 'data/inputs/deep/[boom].txt']);
      assert.equal(
        log.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri,
        'lib/a%20b%231%25%C3%A9.js',
      );
      assert.deepEqual(sarifOf('corpus', path.join(root, 'qa')), log);
      const { formatReport, openCorpus } = createRequire(CLI)('./library.cjs');
      assert.deepEqual(JSON.parse(formatReport(await (await openCorpus(corpus)).report(), 'sarif')), log);
    });

    it('is the same in another clone, and so holds no path of this machine', () => {
      assert.deepEqual(sarifOf(path.join(copyOf(root), 'qa', 'corpus')), log);
    });

    it('has every field that GitHub requires, and defines its base', () => {
      const [{ tool, results, originalUriBaseIds }] = log.runs;
      for (const { ruleId, partialFingerprints, locations, relatedLocations = [] } of results) {
        const rule = tool.driver.rules.find(({ id }) => id === ruleId);
        assert.ok(rule.shortDescription.text && rule.fullDescription.text && rule.help.text);
        assert.ok(partialFingerprints.primaryLocationLineHash);
        for (const location of [...locations, ...relatedLocations]) {
          const { artifactLocation, region } = location.physicalLocation;
          assert.ok(originalUriBaseIds[artifactLocation.uriBaseId]);
          const line = fs.readFileSync(path.join(root, fileOf(location)), 'utf8').split('\n')[region.startLine - 1];
          assert.deepEqual([region.startColumn, region.endLine], [1, region.startLine]);
          assert.equal(region.endColumn, line.length + 1);
        }
      }
    });

    it('keeps its fingerprints when content is included', () => {
      const fingerprints = ({ runs }) => runs[0].results.map(({ partialFingerprints }) => partialFingerprints);
      assert.deepEqual(fingerprints(sarifOf(corpus, root, '--include-content')), fingerprints(log));
    });

    it('has no result for what is accepted, until the acceptance is withdrawn', () => {
      const copy = path.join(copyOf(root), 'qa', 'corpus');
      carial(['accept', copy, '--region', 'shouts', '--reason', 'by design']);
      carial(['accept', copy, '--crash', 'deep/[boom].txt', '--reason', 'not valid']);
      const [{ results, properties }] = sarifOf(copy).runs;
      assert.deepEqual(results, []);
      assert.deepEqual(
        properties.accepted.map(({ reason }) => reason),
        ['by design', 'not valid'],
      );
      carial(['accept', copy, '--region', 'shouts', '--withdraw']);
      assert.deepEqual(filesOf(sarifOf(copy)), [LIBRARY]);
    });
  });

  it('puts a crash at the program when the inputs and the corpus lie outside the repository', async () => {
    const root = repositoryWith(PROGRAM);
    const corpus = await captured(root, folderWith(INPUTS), path.join(folderWith(), 'corpus'));
    assert.deepEqual(filesOf(sarifOf(corpus)), [LIBRARY, 'app/main.js']);
  });

  it('puts a crash that has a stack trace at the line that threw', async () => {
    const thrower = "\n\nexports.odd = () => JSON.parse('private');\n";
    const root = repositoryWith({ ...PROGRAM, 'app/parts/odd.js': thrower });
    fs.writeFileSync(path.join(root, LIBRARY), "module.exports = require('../app/parts/odd.js');");
    const args = [
      folderWith({ 'a.txt': 'a', 'odd.txt': 'odd' }),
      '--out',
      '../corpus',
      '--',
      'node',
      'main.js',
      '{input}',
    ];
    carial(['capture', ...args], { cwd: path.join(root, 'app') });
    const [location] = sarifOf(path.join(root, 'corpus')).runs[0].results[0].locations;
    assert.deepEqual([fileOf(location), location.physicalLocation.region.startLine], ['app/parts/odd.js', 3]);
  });

  it('points at no input that git ignores', async () => {
    const root = repositoryWith({ ...PROGRAM, '.gitignore': 'private\n' });
    copyOf(folderWith(INPUTS), path.join(root, 'private'));
    const corpus = await captured(root, '../private', path.join(root, 'corpus'));
    assert.deepEqual(filesOf(sarifOf(corpus)), [LIBRARY, 'app/main.js']);
  });

  it('finds a file that a profile names by its package, or as another machine has it', async () => {
    const root = repositoryWith({ 'src/main/java/demo/App.java': '', 'pkg/parse.go': '', 'web/view.js': '' });
    for (const [named, file] of [
      ['demo/App.java', 'src/main/java/demo/App.java'],
      ['example.invalid/tool/pkg/parse.go', 'pkg/parse.go'],
      ['D:\\build\\7\\web\\view.js', 'web/view.js'],
      [path.join(root, 'web', 'view.js'), 'web/view.js'],
    ]) {
      assert.deepEqual(filesOf(sarifOf(await imported(named), root)), [file]);
    }
  });

  it("passes over suspects that are not the repository's, and names none of their folders", async () => {
    const outside = path.join(folderWith({ 'lib/index.js': '' }), 'lib', 'index.js');
    const root = repositoryWith({ 'lib/index.js': '', 'own.js': '' });
    const log = sarifOf(await imported(outside, 'node_modules/x/lib/index.js', '../up.js', 'gone.js', 'own.js'), root);
    assert.deepEqual(filesOf(log), ['own.js']);
    assert.doesNotMatch(JSON.stringify(log), /index\.js|up\.js|gone\.js/);
  });

  it('places a region with no suspect at the corpus, or else at a file that the repository does hold', async () => {
    const [root, corpus] = [repositoryWith({ 'a.js': '', 'README.md': '' }), await imported()];
    assert.deepEqual(filesOf(sarifOf(corpus, root)), ['README.md']);
    assert.deepEqual(filesOf(sarifOf(copyOf(corpus, path.join(root, 'qa')))), ['qa/executions.jsonl']);
  });

  it('keeps two findings at one place apart', async () => {
    const corpus = corpusWith(['a', 'b'].map((id) => ({ id, outputText: id })));
    judge(await engineAt(corpus), fail('a', ['one']), fail('b', ['two']));
    const [first, second] = sarifOf(corpus).runs[0].results;
    assert.deepEqual(first.locations, second.locations);
    assert.notEqual(
      first.partialFingerprints.primaryLocationLineHash,
      second.partialFingerprints.primaryLocationLineHash,
    );
  });
});
