import path from 'node:path';
import { quantile } from '../src/core/base/statistics';
import { exploreApi } from '../src/node/engine/explore';
import { launchChromium } from '../test/support/chromium';
import { engineWith } from '../test/support/engine';
import { ROOT } from '../test/support/files';
import { topicRecords } from '../test/support/topics';
import { timeMs, type Benchmark } from './measure';

const POINTS = 20_000;

/** Runs in the page: stands in for the editor, with one fixed answer to each call. */
const editorWith = (answers: object): string => `{
  const answers = ${JSON.stringify(answers)};
  const answer = ({ t, i, m }) => t === 'q' && postMessage({ t: 's', i, r: answers[m] ?? [] });
  window.acquireVsCodeApi = () => ({ postMessage: answer, getState() {}, setState() {} });
}`;

/** Runs in the page: the time from one frame to the next, while each frame zooms. */
const ZOOM = `(async () => {
  const map = document.querySelector('.map');
  const { x, y, width, height } = map.getBoundingClientRect();
  const times = [];
  for (let frame = 0; frame < 120; frame++) {
    const deltaY = frame % 20 < 10 ? -10 : 10;
    map.dispatchEvent(new WheelEvent('wheel', { deltaY, clientX: x + width / 2, clientY: y + height / 2 }));
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, frame) => time - times[frame]);
})()`;

const benchmark: Benchmark = async (report) => {
  const engine = await engineWith(topicRecords(POINTS).filter((_, at) => at % 3 === 0));
  const value = await timeMs(() => exploreApi.map(engine));
  report({ name: '20,000 short texts: the first map', value, unit: 'ms' });
  const answers = {
    about: { corpus: 'topics', ...exploreApi.searchable(engine) },
    sets: { sets: [], problems: [] },
    map: exploreApi.map(engine),
    colours: await exploreApi.mapColours(engine, { by: 'label' }),
  };
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1600, height: 1000 } });
    // A page that loads nothing, with an origin of its own for its messages.
    await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '<!doctype html>' }));
    await page.goto('http://localhost/');
    await page.evaluate(editorWith(answers));
    await page.addStyleTag({ path: path.join(ROOT, 'dist', 'pages', 'explore.css') });
    await page.addScriptTag({ path: path.join(ROOT, 'dist', 'pages', 'explore.js') });
    await page.getByRole('application').waitFor();
    const frames: number[] = await page.evaluate(ZOOM);
    report({
      name: 'a map of 20,000 points: median frame while zooming',
      value: quantile(frames, 0.5),
      unit: 'ms',
      atMost: 34,
    });
  } finally {
    await browser.close();
  }
};

export default benchmark;
