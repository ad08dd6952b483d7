import { messageOf } from '../core/base/errors';

declare const HOLDS: unique symbol;

/**
 * Plain data as the bytes of its JSON. The worker packs what a page will draw, and the extension host only hands it on:
 * to clone and serialise 10 MB of text, or 100,000 ids, would block every extension for a tenth of a second.
 */
export type Packed<T> = Uint8Array & { readonly [HOLDS]: T };

export const pack = <T extends object>(value: T): Packed<T> =>
  new TextEncoder().encode(JSON.stringify(value)) as Uint8Array as Packed<T>;

export const unpack = <T>(packed: Packed<T>): T => JSON.parse(new TextDecoder().decode(packed)) as T;

/** What the editor keeps for a page, to open it again after the window reloads. */
export interface PageMemento<State = unknown> {
  folder: string;
  state: State;
}

/** The messages that are no call. A page says that it has loaded, and the host what to keep, or that the corpus changed. */
export type Housekeeping = { loaded: true } | { memento: PageMemento } | { changed: true };

/** The host's side of what a page may call. It can answer with what the worker packed, which the page gets unpacked. */
export type Served<Host> = {
  [M in keyof Host]: Host[M] extends (...args: infer A) => Promise<infer R>
    ? (...args: A) => Promise<R | Packed<R>>
    : Host[M];
};

/** birpc's options for both ends of a page's channel. Messages travel as JSON, in which an error would be `{}`. */
export const PAGE_CHANNEL = {
  timeout: -1,
  serialize: (message: { e?: unknown }): object =>
    message.e ? { ...message, e: { name: (message.e as Error).name, message: messageOf(message.e) } } : message,
  deserialize(message: { e?: object; r?: unknown }): object {
    if (message.r instanceof Uint8Array) return { ...message, r: unpack(message.r as Packed<unknown>) };
    return message.e ? { ...message, e: Object.assign(new Error(), message.e) } : message;
  },
};
