import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { seededRandom, shuffled } from '../../src/core/base/random';
import { launch, stopEverything, TIDY_KEY } from './editor/launch';
import type { EditorWindow } from './editor/window';
import { folderWith } from './files';

export { eventually, type EditorWindow } from './editor/window';

/** A window takes many seconds to start, so the next test has it too, emptied, unless it is spent. */
let open: { editor: EditorWindow; trusted: boolean; isSpent: boolean } | undefined;
let configured = 0;

async function closeOpen() {
  const closing = open;
  open = undefined;
  await closing?.editor.close();
}

/** Writes the workspace's settings. Once a window's title shows them, it has noticed every earlier change to files. */
async function configure(workspace: string, settings: object) {
  const title = `test ${++configured}.`;
  const file = path.join(workspace, '.vscode', 'settings.json');
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, JSON.stringify({ ...settings, 'window.title': title }));
  await open?.editor.page.waitForFunction((title) => document.title.includes(title), title);
}

const filesIn = (folder: string) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map(({ parentPath, name }) => path.relative(folder, path.join(parentPath, name)));

/** Leaves a link behind, so that the test's own paths still lead to its files. */
async function moveInto(workspace: string, folder: string, settings: object) {
  const files = filesIn(folder);
  const folders = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => !files.includes(name));
  const depthOf = (name: string) => name.split(path.sep).length;
  // On Linux, the editor watches a new folder only if it was already watching the one above.
  for (let depth = 1; depth <= Math.max(1, ...folders.map(depthOf)); depth++) {
    for (const name of folders) if (depthOf(name) === depth) fs.mkdirSync(path.join(workspace, name));
    await configure(workspace, settings);
  }
  for (const name of files) fs.renameSync(path.join(folder, name), path.join(workspace, name));
  fs.rmSync(folder, { recursive: true });
  fs.symlinkSync(workspace, folder, 'junction');
}

/** With its files gone, the extension lets go of every corpus, and of its workers, pages and rows. */
async function empty(editor: EditorWindow) {
  const { page, folder } = editor;
  for (const name of fs.readdirSync(folder))
    if (name !== '.vscode') fs.rmSync(path.join(folder, name), { recursive: true });
  await editor.status('CARIAL').waitFor({ state: 'hidden' });
  // Results of checks are kept under the corpus's path, which the next test has too.
  const cache = process.env.CARIAL_CACHE;
  for (const file of fs.existsSync(cache) ? filesIn(cache) : []) fs.rmSync(path.join(cache, file), { force: true });
  await page.keyboard.press(TIDY_KEY);
  await page.locator('.explorer-folders-view:focus-within').waitFor();
  await editor.tab('').waitFor({ state: 'hidden' });
  await page.locator('.monaco-alert').evaluateAll((alerts) => alerts.forEach((alert) => alert.replaceChildren()));
  editor.blocked.length = 0;
}

/**
 * Shows the files of a scratch folder, or an empty window, in a real VS Code that has the packaged extension installed.
 * The files move to `editor.folder`, which is the path to use where the path itself matters.
 * Build first. Say `leavesTraces` if the test changes what the window remembers, such as its trust or a preference.
 */
export async function openEditor(folder?: string, { trusted = true, settings = {}, leavesTraces = false } = {}) {
  if (!folder || open?.isSpent || open?.trusted !== trusted) await closeOpen();
  if (open) await empty(open.editor);
  const workspace = folder && (open?.editor.folder ?? folderWith());
  if (folder) await moveInto(workspace, folder, settings);
  const editor = open?.editor ?? (await launch(workspace, { trusted }));
  open = { editor, trusted, isSpent: true };
  await editor.ready();
  open.isSpent = leavesTraces || !folder;
  return editor;
}

// Each run has another order, so that no test can come to lean on one before it.
before(function () {
  const seed = Number(process.env.CARIAL_TEST_SEED || randomInt(1e6));
  console.log(`  To run the tests in this order again, set CARIAL_TEST_SEED=${seed}`);
  const random = seededRandom(seed);
  (function shuffle(suite: Mocha.Suite) {
    suite.tests = shuffled(random, suite.tests);
    suite.suites = shuffled(random, suite.suites);
    suite.suites.forEach(shuffle);
  })(this.test.parent);
});

afterEach(async function () {
  if (!open || this.currentTest.state === 'passed') return;
  open.isSpent = true;
  console.error(`The window at the failure: ${await open.editor.screenshot(this.currentTest.title)}`);
});

after(() => closeOpen().finally(stopEverything));
