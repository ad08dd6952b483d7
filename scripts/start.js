import { cpSync, readFileSync } from 'node:fs';
import { constants } from 'node:os';
import path from 'node:path';
import { prepareThen, ROOT, run, SetupError } from './parts/prepare.js';

await prepareThen(async () => {
  const { serve } = await import('./parts/code-server.js');
  const { findEditor } = await import('./parts/find-editor.js');
  const { Profile } = await import('./parts/profile.js');
  const { hasDisplay } = await import('./parts/sources.js');

  const editor = await findEditor({ display: hasDisplay() });
  run('npm run package');
  const { name, version } = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));

  // A signal alone would end the process without removing the profile.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  const profile = new Profile(editor);
  profile.configure({ 'workbench.startupEditor': 'readme' });
  await profile.install(path.join(ROOT, `${name}-${version}.vsix`));
  const sample = path.join(profile.folder, 'feed-converter');
  cpSync(path.join(ROOT, 'sample-corpora', 'feed-converter'), sample, { recursive: true });

  const args = ['--disable-workspace-trust', sample];
  const advice = 'Press F1 and run "CARIAL: Start Review". The profile and this copy of the sample are thrown away';
  if (editor.desktop) {
    console.log(`\nOpening the sample corpus in VS Code.\n${advice} when you close the window.`);
    await profile.run(['--wait', '--new-window', ...args]);
  } else {
    const opensBrowser = hasDisplay() && process.stdout.isTTY;
    const { url, password, server } = await serve(profile, [...(opensBrowser ? ['--open'] : []), ...args]);
    console.log(`\nThe sample corpus is open in code-server, on this machine only.\n`);
    console.log(`  Address:  ${url}/?folder=${encodeURI(sample)}\n  Password: ${password}\n`);
    console.log(`${advice} when you press Ctrl+C.`);
    const { failed, message } = await server;
    if (failed) throw new SetupError(message);
  }
});
