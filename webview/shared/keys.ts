import { useLayoutEffect, useRef } from 'preact/hooks';

export type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

/** The name under which a key is bound, as `p`, `?` or `Escape`. With a modifier held, the key is the editor's. */
export function keyName({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyPress): string | undefined {
  if (ctrlKey || metaKey || altKey) return undefined;
  // Shift is part of typing "?", and on some layouts "/" and the digits.
  if (!/^\p{L}$/u.test(key)) return key;
  if (shiftKey) return undefined;
  // A layout with no Latin letters goes by the key's position.
  return (/\p{Script=Latin}/u.test(key) ? key : code.replace('Key', '')).toLowerCase();
}

const DIGITS = '1234567890';

/** 1 to 9 and 0 pick the first ten of a list, and with Shift the next ten. */
export function keyAt(position = Infinity): string | undefined {
  return position < 2 * DIGITS.length ? `${position < DIGITS.length ? '' : '⇧'}${DIGITS[position % 10]}` : undefined;
}

export function positionOfKey({ key, code, shiftKey, ctrlKey, metaKey, altKey }: KeyPress): number | undefined {
  if (ctrlKey || metaKey || altKey) return undefined;
  // Where digits need Shift, as on a French keyboard, the two tens change places.
  if (/^\d$/.test(key)) return DIGITS.indexOf(key);
  return /^Digit\d$/.test(code) && (shiftKey || key.length === 1) ? 10 + DIGITS.indexOf(code[5]) : undefined;
}

/** Listens on the whole page, always with the latest listener. */
export function useKeyDown(listener: (event: KeyboardEvent) => void): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent): void => latest.current(event);
    document.addEventListener('keydown', listen);
    return () => document.removeEventListener('keydown', listen);
  }, []);
}

/** Controls that take letters: as text, or to find the option that starts with them. */
const TAKES_LETTERS = [
  'input:not([type=checkbox], [type=radio], [type=button], [type=submit], [type=range])',
  'textarea',
  'select',
  '[contenteditable]:not([contenteditable=false])',
  ...['textbox', 'searchbox', 'combobox', 'spinbutton'].map((role) => `[role=${role}]`),
].join();

/** The whole path counts, since the key may land on an option of an open list, or inside a custom element. */
const isTyping = (event: KeyboardEvent): boolean =>
  event.isComposing || event.composedPath().some((node) => node instanceof Element && node.matches(TAKES_LETTERS));

/** Binds single keys for the whole page. They do nothing while the user types, and a held key acts once. */
export function useKeys(bindings: Record<string, (() => void) | false | undefined>): void {
  useKeyDown((event) => {
    const action = bindings[keyName(event) ?? ''];
    if (!action || isTyping(event) || event.defaultPrevented) return;
    event.preventDefault();
    if (!event.repeat) action();
  });
}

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
