import { maxBy } from '../../collections';
import { go } from './go';
import { java } from './java';
import { native } from './native';
import { node } from './node';
import { python } from './python';
import { rust } from './rust';
import type { Trace, TraceReader } from './trace';

const TRACE_READERS: readonly TraceReader[] = [node, python, java, go, rust, native];

/** The last trace with which a runtime ended the program, or else the last that was logged. */
export function endingTrace(lines: readonly string[]): Trace | undefined {
  const traces = TRACE_READERS.flatMap((read) => read(lines));
  const final = traces.filter(({ isFinal }) => isFinal);
  return maxBy(final.length > 0 ? final : traces, ({ end }) => end);
}
