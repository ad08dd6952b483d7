import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { quantile } from '../src/core/collections';
import { installedProfile, launch, stopEverything } from '../test/support/editor/launch';
import { ReviewPage } from '../test/support/editor/review-page';
import { EditorWindow } from '../test/support/editor/window';
import { copyOf, SAMPLE, SHARED } from '../test/support/files';
import type { Benchmark } from './measure';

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

async function timePaints(corpus: string, verdicts: number): Promise<number[]> {
  const { page, blocked, close } = await launch(copyOf(corpus), true);
  const editor = new EditorWindow(page, blocked, close);
  await editor.ready();
  await editor.command('CARIAL: Start Review');
  const review = await ReviewPage.of(editor);
  await review.current();
  await review.frame.evaluate(RECORDER);
  for (let i = 0; i < verdicts; i++) {
    await review.current();
    await review.press('p');
    // The driver keeps still meanwhile, since its own queries run on the page's thread.
    await delay(READING_MS);
  }
  const paints: number[] = await review.frame.evaluate('paints');
  await close();
  return paints;
}

const benchmark: Benchmark = async (report, { large }) => {
  const shared = ['marked', 'js-beautify'].map((name) => path.join(SHARED, 'corpora', name)).filter(fs.existsSync);
  (await installedProfile()).configure({ 'carial.budget': '' });
  try {
    for (const corpus of [SAMPLE, ...shared]) {
      const paints = await timePaints(corpus, large ? 200 : 40);
      const name = `${path.basename(corpus)}: key press to paint`;
      report({ name: `${name}, median`, value: quantile(paints, 0.5), unit: 'ms' });
      report({ name: `${name}, 95th percentile`, value: quantile(paints, 0.95), unit: 'ms', atMost: 50 });
    }
  } finally {
    await stopEverything();
  }
};

export default benchmark;
