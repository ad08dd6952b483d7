import { formatCount } from '../../base/format';
import { readerOfNames, type Family, type Subject } from './family';

const SIZE_STEPS = Array.from({ length: 11 }, (_, step) => 4 ** (step + 2));
const SIZE_TRAITS = SIZE_STEPS.map((bytes) => `has an output of ${formatCount(bytes)} bytes or more`);

const hex = (bytes: Uint8Array): string => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(' ');

function traitsOf(subject: Subject): string[] {
  const { input, output, prediction } = subject.execution;
  const traits = prediction ? [`is predicted to be ${prediction.label}`] : [];
  if (input?.language) traits.push(`has ${input.language} as its input`);
  if (!output) return traits;
  for (let step = 0; output.bytes >= SIZE_STEPS[step]; step++) traits.push(SIZE_TRAITS[step]);
  if (output.bytes === 0) traits.push('has an empty output');
  else if (subject.output === undefined)
    traits.push(`has a binary output that starts with ${hex(output.read().subarray(0, 4))}`);
  if (input?.bytes && output.bytes) {
    const doublings = Math.round(Math.log2(output.bytes / input.bytes));
    if (doublings > 0) traits.push(`has an output about ${2 ** doublings} times the size of its input`);
    if (doublings < 0) traits.push(`has an input about ${2 ** -doublings} times the size of its output`);
  }
  return traits;
}

/** What can be said of any execution, even one with no profile and no text. A trait's name is its description. */
export const traitFamily: Family<string> = {
  groups: [{ prior: 0.5 }],
  reader: readerOfNames(traitsOf),
  describe: ({ name }) => name,
};
