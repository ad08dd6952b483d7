import { structuredPatch } from 'diff';
import type { Mask } from '../../core/changes/masks';
import { revealInvisible } from '../../core/format';
import type { ContentView } from '../../core/views/execution';
import { styled } from './style';

const MOST_EDITS = 2000;

/** The lines of a unified diff, safe to write to a terminal. Masked noise is no difference. */
export function diffLines(before: ContentView, after: ContentView | undefined, mask: Mask = String): string[] {
  if (before.kind !== 'text' || after?.kind !== 'text') return ['(not text)'];
  const patch = structuredPatch('', '', mask(before.text), mask(after.text), '', '', {
    context: 2,
    maxEditLength: MOST_EDITS,
  });
  if (!patch) return ['(too different for a diff)'];
  const coloured = (line: string): string =>
    line[0] === '+' ? styled('green', line) : line[0] === '-' ? styled('red', line) : revealInvisible(line);
  return patch.hunks.flatMap(({ newStart, lines }) => [styled('dim', `@@ line ${newStart}`), ...lines.map(coloured)]);
}
