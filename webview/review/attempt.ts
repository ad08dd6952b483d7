import { createContext } from 'preact';

/** Awaits a call to the host, and shows either `said` or the error. Resolves to whether it worked. */
export const Attempt = createContext<(work: Promise<unknown>, said?: string) => Promise<boolean>>(undefined!);
