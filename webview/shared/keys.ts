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

/** Binds single keys for the whole page. They do nothing while the user types, and a held key acts once. */
export function useKeys(bindings: Record<string, (() => void) | false | undefined>): void {
  useKeyDown((event) => {
    const typing = (event.composedPath()[0] as Element).matches?.('input:not([type=checkbox], [type=radio]), textarea');
    const action = bindings[keyName(event) ?? ''];
    if (!action || typing || event.defaultPrevented) return;
    event.preventDefault();
    if (!event.repeat) action();
  });
}
