/** Rests the focus on the output, where the arrows scroll and every other key is the review's. */
export function focusEvidence(): void {
  // The reviewer may be typing in another part of the editor.
  if (!document.hasFocus()) return;
  [...document.querySelectorAll<HTMLElement>('.scroller.text')].at(-1)?.focus({ preventScroll: true });
}
