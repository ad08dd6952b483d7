import { messageOf } from '../errors';

/** What the editor keeps for a page, to open it again after the window reloads. */
export interface PageMemento<State = unknown> {
  folder: string;
  state: State;
}

/** The two messages that are no call: a page says that it has loaded, and the host tells it what to keep. */
export type Housekeeping = { loaded: true } | { memento: PageMemento };

/** birpc's options for both ends of a page's channel. Messages travel as JSON, in which an error would be `{}`. */
export const PAGE_CHANNEL = {
  timeout: -1,
  serialize: (message: { e?: unknown }): object =>
    message.e ? { ...message, e: { name: (message.e as Error).name, message: messageOf(message.e) } } : message,
  deserialize: (message: { e?: object }): object =>
    message.e ? { ...message, e: Object.assign(new Error(), message.e) } : message,
};
