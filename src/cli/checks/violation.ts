import type { Mask } from '../../core/changes/masks';
import type { ViolationView } from '../../core/checks/result';
import type { ContentView } from '../../core/views/execution';
import { print } from '../output';
import { diffLines } from '../review/diff';
import { printIndicators } from './indicator-chart';

function printDiff(title: string, before: ContentView, after: ContentView | undefined, mask?: Mask): void {
  print(`── ${title}`);
  // These lines are safe already, and `print` would spell out their colours.
  for (const line of diffLines(before, after, mask)) process.stdout.write(`${line}\n`);
}

export function printViolation(
  { id, message, input, output, comparison, indicators }: ViolationView,
  mask: Mask,
): void {
  print(`${id}: ${message}`);
  if (indicators?.length) return printIndicators(indicators);
  if (comparison?.input) printDiff('The second input (-) against the input (+)', comparison.input, input);
  if (comparison)
    printDiff(`${comparison.title} (-) against the output (+)`, comparison.output, output, (text) => mask(text, id));
  else if (output?.kind === 'text') print(`── Output\n${output.text}`);
}
