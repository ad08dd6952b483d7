import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { captureWarnings } from '../../src/node/store/part-notes';
import { captureIn, inputsOf, outputsOf, recordsIn, tryCapture } from '../support/capture';
import { assertRefused, carial, carialJson } from '../support/cli';
import { folderWith, ROOT } from '../support/files';

const APP = `const text = require('fs').readFileSync(process.argv[2] ?? 0, 'utf8');
function shout() {
  return text.toUpperCase();
}
if (text.startsWith('throw')) throw new RangeError('bad offset ' + text.length + ' in ' + process.argv[2]);
if (text === 'warn') process.exitCode = 3;
while (text === 'hang');
process.stdout.write(text.endsWith('!') ? shout() : text);
`;
const projectWith = (files: object) => folderWith({ 'app.cjs': APP, ...files });
const RUN = 'in --out corpus -- node app.cjs {input}';

describe('carial capture', () => {
  it('makes a corpus with coverage, and records how, but no environment', () => {
    const cwd = projectWith({ 'in/a.md': 'hi!', 'in/deep/b.txt': '\uFEFFlow\r\n' });
    const { byId, stdout } = captureIn(cwd, RUN, { ...process.env, API_TOKEN: 'swordfish' });
    assert.match(stdout, /^Captured 2 executions\. Preset: node/);
    assert.deepEqual([byId['a.md'].outputText, byId['a.md'].inputLanguage], ['HI!', 'markdown']);
    assert.equal(byId['deep/b.txt'].inputText, '\uFEFFlow\r\n');
    assert.deepEqual(
      [byId['a.md'].profile['app.cjs:2:shout'], byId['deep/b.txt'].profile['app.cjs:3']],
      [1, undefined],
    );

    const corpus = path.join(cwd, 'corpus');
    assert.deepEqual(fs.readdirSync(corpus).sort(), ['.gitattributes', 'carial.json', 'executions.jsonl']);
    const settings = fs.readFileSync(path.join(corpus, 'carial.json'), 'utf8');
    const { cwd: folder, inputs, command } = JSON.parse(settings).capture;
    assert.deepEqual([folder, inputs, command], ['..', ['in'], ['node', 'app.cjs', '{input}']]);
    assert.doesNotMatch(settings, /swordfish/);
    assert.equal(carialJson(['report', corpus, '--format', 'json']).executions, 2);
  });

  it('takes any file name, from a glob too', () => {
    const unix = process.platform === 'win32' ? [] : ['a\nb', '"*"|\\'];
    const names = ['--help', "$(touch x); it's", '{output} é', ...unix];
    const cwd = projectWith(Object.fromEntries(names.map((name) => [`in/${name}`, name])));
    const inside = path.join(cwd, 'in');
    const { records } = captureIn(inside, '. --out corpus -- node ../app.cjs {input}');
    assert.deepEqual(
      records.map(({ id }) => id),
      names.toSorted(),
    );
    assert.deepEqual(outputsOf(records), names.toSorted());
    assert.deepEqual(outputsOf(captureIn(cwd, 'in/*help --out corpus -- node app.cjs').records), ['--help']);
  });

  it('keeps binary and large content in files', () => {
    const [binary, large] = [Buffer.of(0x89, 0, 255), 'x'.repeat(300_000)];
    const copy = "require('fs').copyFileSync(...process.argv.slice(2))";
    const cwd = folderWith({ 'copy.cjs': copy, 'in/a.bin': binary, 'in/b.txt': large });
    const { byId } = captureIn(cwd, 'in --out corpus --output-extension .PNG -- node copy.cjs {input} {output}');
    assert.match(byId['a.bin'].output, /^files\/\w+\.png$/);
    assert.deepEqual(fs.readFileSync(path.join(cwd, 'corpus', byId['a.bin'].output)), binary);
    assert.equal(fs.readFileSync(path.join(cwd, 'corpus', byId['b.txt'].input), 'utf8'), large);
  });

  it('groups crashes by cause, smallest input first, apart from normal exit codes', () => {
    const cwd = projectWith(inputsOf('ok', 'throw at length', 'throw', 'warn', 'hang'));
    const { stdout, byId } = captureIn(cwd, `--json --timeout 3s --jobs 2 --normal-exit-codes 3 ${RUN}`);
    assert.deepEqual(JSON.parse(stdout).crashGroups, [
      {
        cause: 'exit code 1: RangeError: bad offset <value> in <value>, at the top level of app.cjs',
        count: 2,
        smallest: '2.txt',
      },
      { cause: 'time-out', count: 1, smallest: '4.txt' },
    ]);
    assert.equal(byId['1.txt'].stderr.includes(cwd), false);
    assert.equal(carialJson(['report', 'corpus', '--format', 'json'], { cwd }).crashed, 3);
  });

  it('follows source maps, and adds up child processes', () => {
    const map = { version: 3, sources: ['src/child.ts'], names: [], mappings: 'AASA' };
    const cwd = folderWith({
      ...inputsOf('a'),
      'main.cjs': "require('child_process').execFileSync(process.execPath, ['child.cjs']);",
      'child.cjs': 'console.log(1);\n//# sourceMappingURL=child.map',
      'child.map': JSON.stringify(map),
    });
    const [{ profile }] = captureIn(cwd, 'in --out corpus -- node main.cjs').records;
    assert.deepEqual(profile, { 'main.cjs:1': 1, 'src/child.ts:10': 1 });
  });

  it("reads any tool's report from {coverage}, with paths mapped", () => {
    const tool = "require('fs').writeFileSync(process.argv[2], 'SF:/build/a.rb\\nDA:4,2\\nend_of_record\\n')";
    const cwd = folderWith({ ...inputsOf('a'), 'tool.cjs': tool });
    const { records } = captureIn(cwd, 'in --out corpus --map /build=lib -- node tool.cjs {coverage}');
    assert.deepEqual(records[0].profile, { 'lib/a.rb:4': 2 });
  });

  it("takes a model's predictions, and makes a crash of anything else", () => {
    const cwd = projectWith(inputsOf('spam', '{"probabilities": {"spam": 0.1, "ham": 0.9}}', 'two\nlines'));
    const { records, stdout } = captureIn(cwd, `--prediction --preset none ${RUN}`);
    assert.deepEqual(
      records.map(({ prediction }) => prediction?.label),
      ['spam', 'ham', undefined],
    );
    assert.equal(records[0].profile, undefined);
    assert.match(stdout, /1 {2}exit code 65: Error: the output is not a prediction/);
  });

  it('stops at once if the first runs all fail, and keeps none of them', () => {
    const count = "require('fs').appendFileSync('runs', '.'); require('missing-library');";
    const cwd = folderWith({ ...inputsOf(...'abcdefghijkl'), 'app.cjs': count });
    assertRefused(tryCapture(cwd, `--jobs 1 ${RUN}`), /first 5 runs failed.*Cannot find module 'missing-library'/);
    assert.equal(fs.readFileSync(path.join(cwd, 'runs'), 'utf8'), '.....');
    assert.equal(fs.existsSync(path.join(cwd, 'corpus')), false);
    assert.match(captureIn(cwd, 'in/0.txt --keep-going --out corpus -- node app.cjs').stdout, /1 crashed/);
  });

  it('stops at once if the first runs yield no coverage', () => {
    const result = tryCapture(projectWith(inputsOf('a')), 'in --out corpus -- node -p 1');
    assertRefused(result, /first run yielded no coverage.*--preset none/s);
  });

  it('warns of a program that writes no output, and of runs with no coverage', () => {
    const app = `if (process.argv[2].endsWith('0.txt'))
      require('fs').writeFileSync(process.argv[3], 'SF:a.rb\\nDA:4,2\\nend_of_record\\n')`;
    const { stderr } = captureIn(folderWith({ ...inputsOf('a', 'b'), 'app.cjs': app }), `${RUN} {coverage}`);
    assert.match(stderr, /Every output is empty/);
    assert.match(stderr, /Coverage is missing or incomplete for 1 execution, such as 1.txt/);
  });

  it('warns when every run covers the same code', () => {
    const stderrOf = (line) => {
      const app = `require('fs').writeFileSync(process.argv[3], 'SF:a.rb\\nDA:' + ${line} + ',2\\nend_of_record\\n')`;
      return captureIn(folderWith({ ...inputsOf(...'abcde'), 'app.cjs': app }), `${RUN} {coverage}`).stderr;
    };
    assert.match(stderrOf(4), /Every run covered the same code/);
    assert.doesNotMatch(stderrOf("(process.argv[2].endsWith('0.txt') ? 4 : 5)"), /same code/);
  });

  it('leaves out of the inputs every corpus that lies among them', () => {
    const cwd = projectWith(inputsOf('a', 'b'));
    for (const out of ['in/first', 'in/first', 'corpus']) {
      assert.match(tryCapture(cwd, `in --out ${out} -- node app.cjs`).stdout, /Captured 2 executions/);
    }
  });

  it('runs a Python script under the interpreter of its #! line', () => {
    const cwd = folderWith({ ...inputsOf('a'), tool: '#!venv/bin/python -u\n' });
    fs.chmodSync(path.join(cwd, 'tool'), 0o755);
    assertRefused(tryCapture(cwd, 'in --out corpus -- ./tool'), /"venv.bin.python -u -m pip install coverage"/);
  });

  it('counts the program, and not the npm and tsx that start it', () => {
    const scripts = { go: `node "${ROOT}/node_modules/tsx/dist/cli.mjs" app.ts` };
    const app = 'const n: number = 1;\nconsole.log(n);\n';
    const cwd = folderWith({ ...inputsOf('a'), 'app.ts': app, 'package.json': JSON.stringify({ scripts }) });
    const [{ profile }] = captureIn(cwd, 'in --out corpus -- npm run --silent go').records;
    assert.deepEqual([...new Set(Object.keys(profile).map((key) => key.split(':')[0]))], ['app.ts']);
  });

  it("keeps the author's folders out of standard error", () => {
    const module = "exports.f = () => { throw new Error(require('path').join(require('os').homedir(), 'x')) }";
    const cwd = folderWith({ ...inputsOf('a'), 'm.cjs': module });
    const [{ stderr }] = captureIn(cwd, 'in --out corpus --keep-going --function m.cjs#f').records;
    assert.match(stderr, /^Error: ~.x\n.*\(m\.cjs:1/m);
    assert.ok(!stderr.includes(ROOT), stderr);
  });

  it('writes shards that form one corpus when copied together', () => {
    const cwd = projectWith(inputsOf(...'abcdefgh'));
    for (const shard of [1, 2]) {
      assert.equal(tryCapture(cwd, `in --shard ${shard}/2 --out part${shard} -- node app.cjs`).status, 0);
      assert.ok(recordsIn(path.join(cwd, `part${shard}`)).length < 8);
      fs.cpSync(path.join(cwd, `part${shard}`), path.join(cwd, 'corpus'), { recursive: true });
      assert.equal(carial(['report', 'corpus'], { cwd }).stderr.includes('shard 2/2 is missing'), shard === 1);
    }
    assert.equal(carialJson(['report', 'corpus', '--format', 'json'], { cwd }).executions, 8);
    fs.writeFileSync(path.join(cwd, 'corpus', 'shard-1-of-2.json'), '');
    const { status, stderr } = carial(['report', 'corpus'], { cwd });
    assert.deepEqual([status, /shard-1-of-2.json.*Delete that file/.test(stderr)], [0, true]);
    assertRefused(tryCapture(cwd, '--again corpus --shard 1/3'), /executions-1-of-2.jsonl: it is not one of 3 shards/);
    assert.deepEqual(outputsOf(captureIn(cwd, '--again corpus').records), [...'abcdefgh']);
    assert.ok(!fs.existsSync(path.join(cwd, 'corpus', 'shard-1-of-2.json')));
  });

  it('notices shards that were captured with different commands', async () => {
    const cwd = projectWith(inputsOf(...'abcd'));
    const corpus = path.join(cwd, 'corpus');
    tryCapture(cwd, 'in --shard 1/2 --out corpus -- node app.cjs');
    const unlike = /shards 1\/2 and 2\/2 were captured with a different "command" \(node app.cjs, and node app.cjs -x/;
    assert.match(tryCapture(cwd, 'in --shard 2/2 --out corpus -- node app.cjs -x').stderr, unlike);
    assert.match((await captureWarnings(corpus)).join(), unlike);
    tryCapture(cwd, '--again corpus --shard 1/2 --timeout 50s');
    assert.deepEqual(await captureWarnings(corpus), []);
  });

  it('refuses bad usage by name, and leaves no folder behind', () => {
    const cwd = projectWith(inputsOf('a'));
    const refusals = {
      'in -- node app.cjs': /name the corpus/,
      'in --out corpus': /no command was given/,
      'nowhere --out corpus -- node app.cjs': /nowhere: no input file was found/,
      'in --out in -- node app.cjs': /a folder each/,
      'in --out app.cjs -- node app.cjs': /cannot create the corpus/,
      'in --out corpus -- no-such-program': /cannot start "no-such-program"/,
      [`--timeout soon ${RUN}`]: /"timeout": must be a time/,
      [`--preset ruby ${RUN}`]: /unknown preset "ruby"/,
      [`--preset-option a=b ${RUN}`]: /no option "a"/,
    };
    for (const [args, message] of Object.entries(refusals)) assertRefused(tryCapture(cwd, args), message);
    assert.equal(fs.existsSync(path.join(cwd, 'corpus')), false);
  });
});
