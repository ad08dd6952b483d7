import { formatCount } from '../../base/format';
import type { Execution } from '../../corpus/corpus';

const SIZE_STEPS = Array.from({ length: 11 }, (_, step) => 4 ** (step + 2));
const SIZE_TRAITS = SIZE_STEPS.map((bytes) => `has an output of ${formatCount(bytes)} bytes or more`);

const hex = (bytes: Uint8Array): string => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(' ');

/** What can be said of any execution, even one with no profile and no text. Each completes "It ...". */
export function traitsOf({ input, output, prediction }: Execution, outputIsText: boolean): string[] {
  const traits = prediction ? [`is predicted to be ${prediction.label}`] : [];
  if (input?.language) traits.push(`has ${input.language} as its input`);
  if (!output) return traits;
  for (let step = 0; output.bytes >= SIZE_STEPS[step]; step++) traits.push(SIZE_TRAITS[step]);
  if (output.bytes === 0) traits.push('has an empty output');
  else if (!outputIsText) traits.push(`has a binary output that starts with ${hex(output.read().subarray(0, 4))}`);
  if (input?.bytes && output.bytes) {
    const doublings = Math.round(Math.log2(output.bytes / input.bytes));
    if (doublings > 0) traits.push(`has an output about ${2 ** doublings} times the size of its input`);
    if (doublings < 0) traits.push(`has an input about ${2 ** -doublings} times the size of its output`);
  }
  return traits;
}
