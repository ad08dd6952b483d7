declare const HOLDS: unique symbol;

/**
 * Plain data as the bytes of its JSON. The worker packs what a page will draw, and the extension host only hands it on:
 * to clone and serialise 10 MB of text, or 100,000 ids, would block every extension for a tenth of a second.
 */
export type Packed<T> = Uint8Array & { readonly [HOLDS]: T };

export const pack = <T extends object>(value: T): Packed<T> =>
  new TextEncoder().encode(JSON.stringify(value)) as Uint8Array as Packed<T>;

export const unpack = <T>(packed: Packed<T>): T => JSON.parse(new TextDecoder().decode(packed)) as T;
