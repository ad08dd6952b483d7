import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { ROOT } from './prepare.js';
import { firstThatWorks, install, namedIn, onPath } from './sources.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

function installed() {
  const program = onPath(...NAMES);
  if (!program) throw new Error(`none of ${NAMES.join(', ')} is on PATH`);
  return program;
}

async function debianPackage() {
  if (process.getuid?.() !== 0 || !onPath('apt-get')) throw new Error('it needs root and apt-get');
  await install('apt-get', ['update', '-qq']);
  await install('apt-get', ['install', '-qq', '--yes', '--no-install-recommends', 'chromium'], {
    DEBIAN_FRONTEND: 'noninteractive',
  });
  return installed();
}

async function downloaded() {
  if (!existsSync(chromium.executablePath())) {
    const playwright = path.join(ROOT, 'node_modules', 'playwright-core', 'cli.js');
    await install(process.execPath, [playwright, 'install', '--no-shell', 'chromium']);
  }
  return chromium.executablePath();
}

/** @returns {Promise<string>} The path of a Chromium that Playwright can drive. */
export async function findChromium() {
  return (
    namedIn('CARIAL_CHROMIUM') ??
    firstThatWorks(
      'Chromium',
      { 'installed Chromium': installed, "Debian's package": debianPackage, "Playwright's download": downloaded },
      'Install Chromium or Chrome, or set CARIAL_CHROMIUM to its path.',
    )
  );
}
