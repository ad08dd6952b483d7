import assert from 'node:assert/strict';
import type { Frame } from 'playwright-core';

const MOST_PRESSES = 400;

/** Runs in the page, and notes what takes the focus. The arrows move within a toolbar, a list box or a matrix. */
const WATCHER = `{
  const controls = (within) =>
    [...within.querySelectorAll('a[href], button, input, select, textarea, summary, vscode-button, [tabindex]')]
      .filter((control) => control.checkVisibility() && !control.matches(':disabled'));
  const reached = new Set();
  document.addEventListener('focusin', ({ target }) => reached.add(target));
  window.unreached = (within = document) => controls(within).filter((control) => !reached.has(control));
  window.nextKey = () => {
    if (unreached().length === 0 || !document.hasFocus()) return undefined;
    const group = document.activeElement.closest('[role=toolbar], [role=listbox], table');
    return group && unreached(group).length > 0 ? 'ArrowRight' : 'Tab';
  };
  document.activeElement.blur();
  controls(document)[0].focus();
}`;

/** From the page's first control, Tab and the arrows come to every other. */
export async function assertReachable(frame: Frame) {
  await frame.evaluate(WATCHER);
  for (let presses = 0; presses < MOST_PRESSES; presses++) {
    const key = await frame.evaluate<string | undefined>('nextKey()');
    if (!key) break;
    await frame.page().keyboard.press(key);
  }
  assert.deepEqual(await frame.evaluate('unreached().map((control) => control.outerHTML.slice(0, 200))'), []);
}
