import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { listFiles, PackageManager } from '@vscode/vsce';
import { execaSync } from 'execa';
import { copyOf, folderWith, jsonLines, parseJsonLines, ROOT, truthOf } from '../support/files';

const run = (cwd, command, args, input?) => execaSync(command, args, { cwd, input }).stdout;

function projectWith(specifier) {
  const project = folderWith({ 'package.json': '{"type": "module"}' });
  run(project, 'npm', ['install', specifier]);
  return project;
}

function assertReviewsTheSample(project) {
  const corpus = copyOf(path.join(project, 'node_modules', 'carial', 'sample-corpora', 'feed-converter'));
  const carial = (args, input?) => run(project, 'npx', ['--no', 'carial', ...args], input);
  const [{ id }] = parseJsonLines(carial(['review', corpus, '--stdio'], ''));
  assert.equal(
    parseJsonLines(carial(['review', corpus, '--stdio', '--budget', '1'], jsonLines([truthOf(corpus).get(id)]))).at(-1)
      .reason,
    'budget',
  );
  carial(['report', corpus, '--out', 'report.html']);
  assert.match(fs.readFileSync(path.join(project, 'report.html'), 'utf8'), /Reviewed: <\/strong>1 of /);
  return corpus;
}

describe('what is shipped', function () {
  this.timeout(400_000);

  it('installs from the tarball, as a command and as the typed library that the docs show', () => {
    const folder = folderWith();
    run(ROOT, 'npm', ['pack', '--pack-destination', folder]);
    const project = projectWith(path.join(folder, fs.readdirSync(folder)[0]));
    copyOf(assertReviewsTheSample(project), path.join(project, 'corpus'));

    const example = /```js\n([^]*?)```/.exec(fs.readFileSync(path.join(ROOT, 'docs', 'library.md'), 'utf8'))[1];
    fs.writeFileSync(path.join(project, 'example.js'), example);
    assert.match(run(project, process.execPath, ['example.js']), /Fix first\n\n\*\*link starts with undefined/);

    const misuse = "// @ts-expect-error\nreview.answer({ id: 'a', verdict: 'fine' });\n";
    fs.writeFileSync(path.join(project, 'example.ts'), example + misuse);
    const compiler = path.join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc');
    run(project, process.execPath, [compiler, '--noEmit', '--strict', '--module', 'nodenext', 'example.ts']);
  });

  it('installs from a git URL', () => {
    assertReviewsTheSample(projectWith(`git+${pathToFileURL(ROOT).href}`));
  });

  it('is a .vsix under 5 MB, with its icon, changelog and notices', async () => {
    const vsix = path.join(folderWith(), 'carial.vsix');
    run(ROOT, 'npm', ['run', 'package', '--', '--out', vsix]);
    assert.ok(fs.statSync(vsix).size < 5_000_000);
    const files = await listFiles({ cwd: ROOT, packageManager: PackageManager.None });
    for (const file of ['media/icon.png', 'CHANGELOG.md', 'LICENSE', 'dist/THIRD-PARTY-NOTICES.txt'])
      assert.ok(files.includes(file), file);
    assert.match(
      fs.readFileSync(path.join(ROOT, 'dist', 'THIRD-PARTY-NOTICES.txt'), 'utf8'),
      /^chart\.js [^]*Chart\.js Contributors/m,
    );
  });
});
