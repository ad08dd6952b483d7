import type { V8Coverage } from '../../coverage';

export interface CallRequest {
  /** In base 64. The first request has none, and loads the module. */
  input?: string;
  /** Written to standard output and to standard error when the call is over, to part it from the next. */
  marker: string;
  withCoverage: boolean;
}

export interface CallReply {
  /** What a process of its own would have exited with. */
  exitCode: number;
  coverage?: V8Coverage;
}
