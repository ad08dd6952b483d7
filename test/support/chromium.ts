import { chromium } from 'playwright-core';
import { findChromium } from '../../scripts/parts/find-chromium.js';

/** No name resolves, so nothing that a test shows can reach the network. */
export const OFFLINE = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--no-proxy-server'];

export const launchChromium = async () =>
  chromium.launch({
    executablePath: await findChromium(),
    args: [...OFFLINE, '--disable-gpu', '--disable-quic'],
  });
