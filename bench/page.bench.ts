import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { quantile } from '../src/core/base/statistics';
import { launch, stopEverything } from '../test/support/editor/launch';
import { ReviewPage } from '../test/support/editor/review-page';
import { copyOf, SAMPLE, SHARED } from '../test/support/files';
import type { Benchmark } from './measure';
import { reviewedCorpus } from './reviewed';

/** A quick reviewer's time on one execution. The tree view and the status bar refresh in it. */
const READING_MS = 400;

/** Runs in the page: from each press of P to the end of the frame that draws the next execution. */
const RECORDER = `{
  window.paints = [];
  let pressed;
  addEventListener('keydown', (event) => (pressed = event.timeStamp), true);
  new MutationObserver(() =>
    requestAnimationFrame(() => setTimeout(() => paints.push(performance.now() - pressed))),
  ).observe(document.querySelector('h1'), { subtree: true, characterData: true, childList: true });
}`;

/** With the CARIAL view open, and with `dashboard` that too, since both follow every verdict. */
export async function timePaints(corpus: string, presses: number, { dashboard = false } = {}): Promise<number[]> {
  const editor = await launch(corpus, { settings: { 'carial.budget': '' } });
  await editor.ready();
  await editor.showView();
  if (dashboard) {
    await editor.command('CARIAL: Show Dashboard');
    await (await editor.frame('dashboard')).getByRole('toolbar', { name: 'Clusters' }).waitFor();
    await editor.command('View: New Editor Group to the Right');
  }
  await editor.command('CARIAL: Start Review');
  const review = await ReviewPage.of(editor);
  await review.current();
  await review.frame.evaluate(RECORDER);
  for (let i = 0; i < presses; i++) {
    // The driver keeps still meanwhile, since its own queries run on the page's thread.
    await delay(READING_MS);
    await review.press('p');
  }
  await delay(READING_MS);
  const paints: number[] = await review.frame.evaluate('paints');
  await editor.close();
  assert.equal(paints.length, presses, 'a press drew nothing');
  return paints;
}

const benchmark: Benchmark = async (report, { large }) => {
  async function measure(title: string, ...how: Parameters<typeof timePaints>) {
    const paints = await timePaints(...how);
    const name = `${title}: key press to paint`;
    report({ name: `${name}, median of ${paints.length}`, value: quantile(paints, 0.5), unit: 'ms' });
    report({ name: `${name}, 95th percentile`, value: quantile(paints, 0.95), unit: 'ms', atMost: 50 });
  }
  const shared = ['marked', 'js-beautify'].map((name) => path.join(SHARED, 'corpora', name)).filter(fs.existsSync);
  try {
    for (const corpus of [SAMPLE, ...shared]) await measure(path.basename(corpus), copyOf(corpus), large ? 200 : 60);
    if (!large) return;
    const corpus = await reviewedCorpus(100_000, 5000);
    await measure('100,000 with 5,000 verdicts', corpus, 200);
    await measure('the same beside the dashboard', corpus, 200, { dashboard: true });
  } finally {
    await stopEverything();
  }
};

export default benchmark;
