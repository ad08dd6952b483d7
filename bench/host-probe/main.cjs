const { appendFileSync, readFileSync } = require('node:fs');

const TICK_MS = 2;
const LEAST_NOTED_MS = 8;

/** How long this thread has been on a processor. A stall that is longer was partly a wait for one. */
const busyMs = () => parseInt(readFileSync('/proc/thread-self/schedstat', 'utf8')) / 1e6;

exports.activate = () => {
  let last = { at: Date.now(), busy: busyMs() };
  setInterval(() => {
    const now = { at: Date.now(), busy: busyMs() };
    const stall = { at: last.at, ms: now.at - last.at, busyMs: now.busy - last.busy };
    if (stall.ms >= LEAST_NOTED_MS) appendFileSync(process.env.CARIAL_STALLS, `${JSON.stringify(stall)}\n`);
    last = now;
  }, TICK_MS);
};
