import { DOMParser } from '@xmldom/xmldom';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { updateSetting } from '../../src/node/store/settings-file';
import { captureIn, inputsOf } from '../support/capture';
import { checkedCorpus, node, script } from '../support/checks';
import { assertRefused, carial, carialJson, reviewOverStdio } from '../support/cli';
import { githubToken } from '../support/credentials';
import { copyOf, folderWith, ROOT } from '../support/files';

const ODD_NAME = '<b>&"\x1b[31m';
const CHECKS = [
  { name: 'blank lines', kind: 'metamorphic', transform: node('pad'), expect: 'same-output' },
  { name: ODD_NAME, kind: 'golden', command: node('old') },
];
const corpusOf = (checks: object[]) =>
  checkedCorpus(['a', 'b', 'C\x07'], 'text.trim()', checks, { pad: 'text + "\\n"', old: 'text.toLowerCase()' });

describe('carial check', () => {
  it('reports violations as JSON and JUnit XML, and the review then begins with them', async () => {
    const [corpus, junit] = [corpusOf(CHECKS), path.join(folderWith(), 'out', 'checks.xml')];
    const { status, stdout } = carial(['check', corpus, '--json', '--junit', junit]);
    assert.equal(status, 1);
    assert.deepEqual(
      JSON.parse(stdout).checks.map(({ name, passed, violations }) => [name, passed, violations]),
      [
        ['blank lines', true, []],
        [ODD_NAME, false, ['e2']],
      ],
    );
    const xml = fs.readFileSync(junit, 'utf8');
    const suite = new DOMParser().parseFromString(xml, 'text/xml').getElementsByTagName('testsuite')[0];
    assert.deepEqual(
      ['tests', 'failures', 'errors'].map((name) => suite.getAttribute(name)),
      ['2', '1', '0'],
    );
    assert.equal(suite.getElementsByTagName('failure')[0].parentElement.getAttribute('name'), '<b>&"‹U+001B›[31m');
    assert.doesNotMatch(xml.replaceAll('\n', ''), /\p{Cc}/u);

    assert.match(carial(['check', corpus, ODD_NAME, '--show', 'e2']).stdout, /^-c‹U\+0007›$[^]*^\+C‹U\+0007›$/m);
    const { offers } = await reviewOverStdio(corpus, [], () => undefined);
    assert.deepEqual([offers[0].id, /violates/.test(offers[0].why)], ['e2', true]);
  });

  it('runs the program every time, so that a change to a module outside its repository shows', async () => {
    const module = path.join(folderWith({ 'suffix.cjs': 'module.exports = "";' }), 'suffix.cjs');
    const program = script(`text + require(${JSON.stringify(module)})`);
    const project = folderWith({ ...inputsOf('a', 'b'), 'program.cjs': program, 'old.cjs': script('text') });
    const corpus = path.join(project, 'corpus');
    captureIn(project, ['in', '--out', 'corpus', '--preset', 'none', '--', ...node('program')]);
    await updateSetting(corpus, 'checks', () => [CHECKS[1]]);
    const run = (...more) => JSON.parse(carial(['check', corpus, '--json', ...more]).stdout).checks[0];
    assert.equal(run().passed, true);
    fs.writeFileSync(module, 'module.exports = "!";');
    assert.deepEqual(run().violations, ['0.txt', '1.txt']);
    assert.deepEqual(run('--fresh').violations, ['0.txt', '1.txt']);
    const { passed, notes, runs } = run('--captured');
    assert.deepEqual([passed, notes, runs.made], [true, ["The captured outputs stood for the program's."], 2]);
  });

  it('puts no content in what it writes for CI, unless asked', () => {
    const dies = '(() => { throw new Error("cannot take " + text); })()';
    const checks = [
      { name: 'text', kind: 'golden', command: node('old') },
      { name: 'keys', kind: 'golden', command: node('old'), compare: 'json' },
      { name: 'excerpt', kind: 'signature', regex: 'priv' },
      { name: 'crash', kind: 'metamorphic', transform: 'upper-case', program: node('fussy') },
      { name: 'relation', kind: 'metamorphic', transform: 'identity', expect: ['node', 'says.cjs', '{first}'] },
      { name: 'number', kind: 'golden', command: node('old'), number: { regex: '(\\w+)' } },
      { name: 'set', kind: 'behaviour', set: 'all', expect: 'output', number: { regex: '(\\w+)' }, equals: 1 },
    ];
    const scripts = {
      old: 'text.replace("te", "cy")',
      fussy: `/[A-Z]/.test(text) ? ${dies} : text`,
      says: '(process.exitCode = 1, text)',
      dies,
    };
    const corpusFor = (checks) =>
      copyOf(
        folderWith({ 'sets/all.json': '{"members": ["e0"]}' }),
        checkedCorpus(['{"private": 1}'], 'text', checks, scripts),
      );
    const junit = path.join(folderWith(), 'checks.xml');
    function written(corpus, ...more) {
      const { stdout, stderr } = carial(['check', corpus, '--junit', junit, ...more]);
      return { stdout, stderr, xml: fs.readFileSync(junit, 'utf8') };
    }
    const corpus = corpusFor(checks);
    for (const more of [[], ['--json']]) assert.doesNotMatch(JSON.stringify(written(corpus, ...more)), /priva/i);
    const casesIn = ({ xml }) => xml.split('<testcase').slice(1);
    for (const text of casesIn(written(corpus))) assert.match(text, /<failure[^]*\be0\b/);
    const asked = casesIn(written(corpus, '--include-content'));
    assert.equal(asked.filter((text) => /priva/i.test(text)).length, checks.length);

    const broken = written(corpusFor([{ name: 'broken', kind: 'golden', command: node('dies') }]), '--json');
    assert.doesNotMatch(broken.xml + broken.stdout, /priva/);
    assert.match(broken.stderr, /"broken" is in error: .*cannot take/);
  });

  it('prints no credential from a command, its standard error or an output', () => {
    const checks = [
      { name: 'command', kind: 'golden', command: [...node('dies'), githubToken('command')] },
      { name: 'output', kind: 'signature', regex: 'ghp_\\w+' },
    ];
    const dies = '(() => { throw new Error("refused " + text); })()';
    const { stdout, stderr } = carial(['check', checkedCorpus([githubToken()], 'text', checks, { dies })]);
    assert.match(stdout, /refused <credential>[^]*e0: <credential>/);
    assert.doesNotMatch(stdout + stderr, /ghp_[a-z\d]/i);
  });

  for (const named of ['process.argv[2]', 'require("path").resolve(process.argv[2])']) {
    it(`brings to the review a violation whose output holds ${named}`, async () => {
      const scripts = { 'program.cjs': script(`${named} + text`), 'old.cjs': script(`${named} + text.toLowerCase()`) };
      const project = folderWith({ ...inputsOf('a', 'B'), ...scripts });
      const corpus = path.join(project, 'corpus');
      captureIn(project, ['in', '--out', 'corpus', '--preset', 'none', '--', ...node('program')]);
      await updateSetting(corpus, 'checks', () => [CHECKS[1]]);
      const [{ violations, notes }] = JSON.parse(carial(['check', corpus, '--json']).stdout).checks;
      assert.deepEqual([violations, notes], [['1.txt'], []]);
      const { offers } = await reviewOverStdio(corpus, [], () => undefined);
      assert.deepEqual([offers[0].id, /violates/.test(offers[0].why)], ['1.txt', true]);
    });
  }

  it('gives {seed} the value that the capture gave it', async () => {
    const project = folderWith({ ...inputsOf('a'), 'program.cjs': script('process.argv[3]') });
    const corpus = path.join(project, 'corpus');
    captureIn(project, ['in', '--out', 'corpus', '--preset', 'none', '--', ...node('program'), '{seed}']);
    await updateSetting(corpus, 'checks', () => [
      { name: 'one', kind: 'golden', command: ['node', '-e', 'fs.writeSync(1, "1")'] },
    ]);
    for (const more of [['--captured'], ['--fresh']]) assert.equal(carial(['check', corpus, ...more]).status, 0);
    assertRefused(
      carial(['check', corpus, '--fresh', '--captured']),
      /'--fresh' cannot be used with option '--captured'/,
    );
  });

  it('exits with 2 where a check cannot run, and still reports the others', () => {
    const result = carial(['check', corpusOf([{ ...CHECKS[1], command: node('gone') }, CHECKS[0]]), '--json']);
    assertRefused(result, /carial\.json: the check .* is in error: .*gone\.cjs/);
    assert.deepEqual(
      JSON.parse(result.stdout).checks.map(({ passed }) => passed),
      [false, true],
    );
  });

  it('exits with 1 where a check is inconclusive', () => {
    const { status, stdout } = carial(['check', corpusOf([{ name: 'n', kind: 'signature', jsonpath: '$.a' }])]);
    assert.deepEqual([status, stdout.split('\n')[0]], [1, 'INCONCLUSIVE  n']);
  });

  it('names the line of a mistake in a check', () => {
    const check = (...checks) => carial(['check', corpusOf(checks)]);
    assertRefused(check({ ...CHECKS[0], expect: 'same' }), /carial\.json:\d\d: "checks.0.expect": must be same-output/);
    assertRefused(check({ ...CHECKS[1], command: 'node old.cjs' }), /a command is an array/);
    assertRefused(check(CHECKS[0], CHECKS[0]), /another check has this name/);
    assertRefused(carial(['check', corpusOf(CHECKS), 'other']), /unknown check "other"/);
  });

  it('has a schema that describes every kind', () => {
    const { properties } = JSON.parse(fs.readFileSync(path.join(ROOT, 'dist', 'carial.schema.json'), 'utf8'));
    const kinds = properties.checks.items.oneOf.map((kind) => kind.properties.kind.const);
    for (const kind of ['signature', 'golden', 'metamorphic', 'training']) assert.ok(kinds.includes(kind), kind);
  });
});

describe('carial signature', () => {
  it('suggests, previews and applies a signature, which undo takes back', async () => {
    const corpus = checkedCorpus(['a;', 'b', 'c;', 'd', 'e;'], 'text', []);
    await reviewOverStdio(corpus, ['--strategy', 'smallest-first', '--budget', '2'], (id) =>
      id === 'e0' ? { id, verdict: 'fail', symptoms: ['stray mark'] } : { id, verdict: 'pass' },
    );
    const machineChecked = () => carialJson(['report', corpus, '--format', 'json']).regions[0].machineChecked;
    assert.match(carial(['signature', corpus, 'stray mark', '--suggest']).stdout, /1 of 1 confirmed failure/);
    assert.match(carial(['signature', corpus, 'stray mark', '--regex', ';|b']).stdout, /without this symptom:\n {2}e1/);
    assert.deepEqual(machineChecked(), []);
    assert.equal(
      carialJson(['signature', corpus, 'stray mark', '--regex', ';', '--apply', '--json']).signatures[0].matched,
      3,
    );
    assert.deepEqual(machineChecked(), ['e2', 'e4']);
    assert.match(carial(['check', corpus, '--captured']).stdout, /^FAILED {2}stray mark/);
    assert.match(carial(['search', corpus, '--regex', ';']).stdout, /e0 {2}fail {2}/);
    assert.match(carial(['search', corpus, '--regex', 'c;']).stdout, /e2 {2}machine-checked {2}/);
    assert.match(carial(['undo', corpus]).stderr, /"stray mark" --remove/);
    assert.deepEqual(machineChecked(), []);
    carial(['signature', corpus, '--apply']);
    assert.equal(carial(['signature', corpus, 'stray mark', '--remove']).status, 0);
    assert.deepEqual([machineChecked(), carialJson(['check', corpus, '--json']).checks], [[], []]);
    assertRefused(carial(['signature', corpus, 'stray mark', '--remove']), /has no signature/);
  });
});
