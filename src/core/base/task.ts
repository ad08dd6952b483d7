export interface Progress {
  message: string;
  /** From 0 to 1, where it is known. */
  fraction?: number;
}

/** Handed to slow work, so that it can be watched and stopped. */
export interface Task {
  signal?: AbortSignal;
  progress?: (progress: Progress) => void;
}
