import type { Content, Execution } from '../../core/corpus/corpus';

const SAMPLES = 12;
/** A longer text may be in a file, which is not worth reading again. */
const LONGEST_SAMPLED = 64 * 1024;

/** The same for equal contents, and seldom for others. */
function sketchOf(content: Content | undefined, sketch: number): number {
  const bytes = content?.bytes ?? 0;
  const text = (bytes <= LONGEST_SAMPLED && content?.text()) || ' ';
  for (let i = 1; i <= SAMPLES; i++) {
    sketch = Math.imul(sketch, 0x01000193) ^ text.charCodeAt(((i * (text.length - 1)) / SAMPLES) | 0);
  }
  return Math.imul(sketch, 0x01000193) ^ bytes;
}

function keyOf({ input, output, prediction }: Execution): string {
  const probabilities = Object.entries(prediction?.probabilities ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
  return `${input!.hash} ${output?.hash} ${prediction ? JSON.stringify([prediction.label, probabilities]) : ''}`;
}

const HASHED = -1;

/** Finds executions that match in input, output and prediction. Only those with the same sketch are hashed. */
export class CopyFinder {
  private readonly bySketch = new Map<number, number>();
  private readonly byKey = new Map<string, number>();

  constructor(private readonly originals: readonly Execution[]) {}

  /** The position of the one that it matches. If there is none, it must be the next to join the originals. */
  originalOf(execution: Execution): number | undefined {
    if (!execution.input) return undefined;
    const { bySketch, byKey, originals } = this;
    // Thirty bits stay a small integer, which a Map finds fastest.
    const sketch = sketchOf(execution.output, sketchOf(execution.input, 0)) & 0x3fffffff;
    const alike = bySketch.get(sketch);
    bySketch.set(sketch, alike === undefined ? originals.length : HASHED);
    if (alike === undefined) return undefined;
    if (alike !== HASHED) byKey.set(keyOf(originals[alike]), alike);
    const key = keyOf(execution);
    const original = byKey.get(key);
    if (original === undefined) byKey.set(key, originals.length);
    return original;
  }
}
