import fs from 'node:fs';
import { quantile } from '../src/core/base/statistics';
import { launch, packaged, stopEverything } from '../test/support/editor/launch';
import { eventually } from '../test/support/editor/window';
import { copyOf, SAMPLE } from '../test/support/files';
import type { Benchmark } from './measure';

const WINDOWS = 3;

/** As the editor itself reports it: loading the code, and running `activate`. */
async function activationMs() {
  const editor = await launch(copyOf(SAMPLE));
  const { page } = editor;
  await editor.status('CARIAL').waitFor();
  await editor.command('Developer: Show Running Extensions');
  const row = page.locator('.runtime-extensions-editor .monaco-list-row', { hasText: 'CARIAL' });
  // The list is by falling time, and holds only the rows in view.
  await page.locator('.runtime-extensions-editor .monaco-list').hover();
  const text = await eventually(() => row.innerText({ timeout: 500 }).finally(() => page.mouse.wheel(0, 400)));
  await editor.close();
  return Number(/Activation: (\d+)ms/.exec(text)![1]);
}

export default (async (report) => {
  report({ name: 'size of the .vsix', value: fs.statSync(await packaged()).size / 1e6, unit: 'MB', atMost: 5 });
  try {
    const times = [];
    while (times.length < WINDOWS) times.push(await activationMs());
    report({ name: `activation, median of ${WINDOWS} windows`, value: quantile(times, 0.5), unit: 'ms', atMost: 100 });
  } finally {
    await stopEverything();
  }
}) satisfies Benchmark;
