const REMEMBERED = 100;

/**
 * A browser drops the focus when its control leaves the page, and the next Tab starts somewhere else. This gives it
 * to the last control that had it and is still there, such as the button that opened a form, or else to the first.
 */
export function keepFocus(): void {
  let visited: HTMLElement[] = [];
  let isByPointer = false;
  document.addEventListener('keydown', () => (isByPointer = false), true);
  document.addEventListener('pointerdown', () => (isByPointer = true), true);
  document.addEventListener('focusin', ({ target }) => {
    visited = [...visited.filter((one) => one !== target).slice(-REMEMBERED), target as HTMLElement];
  });
  function restore(): void {
    const isLost = visited.at(-1)?.isConnected === false && document.activeElement === document.body;
    if (!isLost || !document.hasFocus()) return;
    const heir =
      visited.findLast((one) => one.isConnected && !one.matches(':disabled')) ??
      document.querySelector<HTMLElement>(':is(input, select, button):enabled');
    heir?.focus({ preventScroll: isByPointer });
  }
  new MutationObserver(restore).observe(document.body, { childList: true, subtree: true });
  // A control can also go while one of the editor's dialogs has the focus.
  window.addEventListener('focus', restore);
}
