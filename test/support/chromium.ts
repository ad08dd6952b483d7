import { chromium } from 'playwright-core';
import { findChromium } from '../../scripts/parts/find-chromium.js';

export const launchChromium = async () =>
  chromium.launch({
    executablePath: await findChromium(),
    args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  });
