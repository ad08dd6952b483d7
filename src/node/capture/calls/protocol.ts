import type { V8Coverage } from '../../coverage/loader';

export interface CallRequest {
  /** In base 64. */
  input: string;
  /** Written to standard output and to standard error when the call is over, to part it from the next. */
  marker: string;
  withCoverage: boolean;
}

export interface CallReply {
  /** What a process of its own would have exited with. Undefined if only such a process can show how the call ends. */
  exitCode?: number;
  /** The worker is as good as new. */
  isClean: boolean;
  /** Why there is no function to call. */
  loadError?: string;
  coverage?: V8Coverage;
}
