import assert from 'node:assert/strict';
import path from 'node:path';
import { assertRefused, carial, carialJson, reviewOverStdio } from '../support/cli';
import { folderWith, ROOT } from '../support/files';
import { linesIn } from '../unit/import/importing';

const FILES = {
  'run.info': '\uFEFFTN:adds\nSF:C:\\ci\\a.c\nFN:1,add\nFNDA:1,add\nDA:1,1\nDA:2,0\nend_of_record\n',
  'cut.info': 'SF:a.c\nDA:1,1\n',
  'runs.csv': 'Ask;Reply\nping;pong\n',
  'results.xml': '<testsuite><testcase classname="c" name="adds"><failure message="no"/></testcase></testsuite>',
};

describe('carial inspect', () => {
  const cwd = folderWith(FILES);

  it('shows what was read, with paths mapped', () => {
    const counts = { coveredLines: 1, coveredFunctions: 1 };
    assert.deepEqual(carialJson(['inspect', 'run.info', '--map', 'C:\\ci=src', '--by-file', '--json'], { cwd }), {
      format: 'lcov',
      ...counts,
      files: [{ name: 'src/a.c', ...counts }],
    });
    assert.match(
      carial(['inspect', 'run.info', '--by-test'], { cwd }).stdout,
      /^LCOV: 1 covered line, 1 covered function\n[^]*adds\n$/,
    );
  });

  it('refuses a bad file by name', () => {
    assertRefused(carial(['inspect', 'cut.info'], { cwd }), /cut\.info:2: is truncated/);
    assertRefused(carial(['inspect', 'absent'], { cwd }), /absent: cannot read: there is no such file/);
  });
});

describe('carial import', () => {
  it('makes a corpus that can be reviewed, and replaces it only when told to', async () => {
    const cwd = folderWith(FILES);
    const table = ['import', 'runs.csv', '--column', 'input=ask', '--column', 'output=reply', '--out', 'corpus'];
    const first = carial(table, { cwd });
    assert.deepEqual(
      [first.stdout, first.stderr],
      ['Imported 1 execution into corpus\n', 'input: "Ask"\noutput: "Reply"\n'],
    );

    const tests = ['import', '--junit', 'results.xml', '--coverage', 'run.info', '--out', 'corpus'];
    assertRefused(carial(tests, { cwd }), /corpus: already has executions\.jsonl/);
    const second = carial([...tests, '--replace'], { cwd });
    assert.match(second.stdout, /1 with coverage, 1 known failure/);
    assert.match(second.stderr, /Replaced executions\.jsonl: 1 added, 0 changed, 1 removed/);
    assert.deepEqual((await reviewOverStdio(path.join(cwd, 'corpus'), [], () => undefined)).ids, ['c.adds']);
  });

  it('says how to name an encoding, and takes one for a table, a training table and labels', () => {
    const cwd = folderWith({ 'marked.csv': '\ufeffid,text,pred\na,à emporter,Café\nb,vert,Café\n' });
    const latin = path.join(ROOT, 'test', 'fixtures', 'libreoffice', 'labels-windows-1252.csv');
    const run = (...args: string[]) => carial(args, { cwd });
    const table = ['import', 'marked.csv', '--training', latin, '--out', 'corpus'];
    assertRefused(run('import', latin, '--out', 'corpus'), /is not UTF-8 text.*windows-1252.*--encoding NAME/);
    assertRefused(run(...table), /labels-windows-1252\.csv: is not UTF-8 text.*--training-encoding NAME/);
    assertRefused(run(...table, '--encoding', 'excel'), /unknown encoding "excel"/);
    assert.match(run(...table, '--encoding', 'windows-1252').stdout, /2 predictions, 2 training items/);

    const labels = ['labels', 'import', 'corpus', latin, '--new-labels'];
    assertRefused(run(...labels), /is not UTF-8 text.*--encoding NAME/);
    assert.equal(run('judge', 'corpus', 'pass', 'b').status, 0);
    assertRefused(run(...labels, '--encoding', 'cp1252'), /"b" is labelled "Thé", but you marked it "Café"/);
    const { stderr } = run(...labels, '--encoding', 'cp1252', '--differing', 'replace');
    assert.match(stderr, /Imported 2 labels: 1 right, 1 wrong\. Replaced 1 verdict that differed/);
  });

  it('takes the header row and the use of quotes', () => {
    const cwd = folderWith({ t: 'Model\tsmall\ninput\toutput\nq\t"a"\n' });
    const run = (...args: string[]) => carial(['import', 't', '--out', 'corpus', ...args], { cwd });
    assertRefused(run(), /--header-row 1 or 2/);
    assertRefused(run('--header-row', '2'), /t:3: .*--quotes enclose or literal/);
    assert.match(run('--header-row', '2', '--quotes', 'literal').stderr, /note: Left out above the header/);
    assert.equal(linesIn(path.join(cwd, 'corpus'), 'executions.jsonl')[0].outputText, '"a"');
  });

  it('asks for exactly one source', () => {
    assertRefused(carial(['import', '--inputs', 'in', '--out', 'corpus'], { cwd: folderWith() }), /give one source/);
  });
});
