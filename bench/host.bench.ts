// A journey through the features in a real editor, with a second extension that notes when their host is blocked.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { formatCount } from '../src/core/base/format';
import { installedProfile, launch, packageOf, stopEverything } from '../test/support/editor/launch';
import { folderWith, parseJsonLines } from '../test/support/files';
import { classifierJourney, largeOutputJourney, programJourney, type Journey } from './journeys';
import { timeMs, type Benchmark, type Figure } from './measure';

/** What a step sets off, such as a refresh of the view, counts as part of it. */
const AFTERMATH_MS = 400;

export async function installProbe(): Promise<string> {
  const stalls = path.join(folderWith({ stalls: '' }), 'stalls');
  const profile = await installedProfile();
  profile.env.CARIAL_STALLS = stalls;
  await profile.install(await packageOf(path.join(import.meta.dirname, 'host-probe')));
  return stalls;
}

export async function travel({ folder, steps }: Journey, stalls: string, report: (figure: Figure) => void) {
  const editor = await launch(folder, { settings: { 'carial.budget': '' } });
  await editor.status('CARIAL').waitFor();
  // The editor's own extensions start meanwhile, in the same host.
  await delay(2500);
  for (const [name, step] of Object.entries(steps)) {
    const start = Date.now();
    report({ name, value: await timeMs(() => step(editor)), unit: 'ms' });
    await delay(AFTERMATH_MS);
    const during = parseJsonLines(fs.readFileSync(stalls, 'utf8')).filter(({ at }) => at >= start);
    const longest = (key: string) => Math.max(0, ...during.map((stall) => stall[key]));
    const unit = `ms (${Math.round(longest('busyMs'))} on a processor)`;
    report({ name: '  the host is blocked for', value: longest('ms'), unit, atMost: 50 });
  }
  await editor.close();
}

export default (async (report, { large }) => {
  try {
    const stalls = await installProbe();
    await travel(largeOutputJourney(), stalls, report);
    for (const size of large ? [10_000, 100_000] : [10_000]) {
      const sized = (figure: Figure) => report({ ...figure, name: `${formatCount(size)}: ${figure.name}` });
      await travel(await programJourney(size), stalls, sized);
      await travel(classifierJourney(size), stalls, sized);
    }
  } finally {
    await stopEverything();
  }
}) satisfies Benchmark;
