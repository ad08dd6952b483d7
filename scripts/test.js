import { prepareThen, run } from './parts/prepare.js';

await prepareThen(async () => {
  const { findChromium } = await import('./parts/find-chromium.js');
  const { findEditor } = await import('./parts/find-editor.js');
  const { hasDisplay, onPath } = await import('./parts/sources.js');

  // Before any test, so that a missing tool is the first thing said and no test's time goes on a download.
  const editor = await findEditor({ display: hasDisplay() || Boolean(onPath('xvfb-run')) });
  await findChromium();

  run('npm run build');
  run('npm run test:unit');
  run('npm run test:cli');
  run(`${editor.desktop && !hasDisplay() ? 'xvfb-run --auto-servernum ' : ''}npm run test:editor`);
});
