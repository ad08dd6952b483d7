import { joinCommand } from '../../capture/command-line';
import type { Signature } from './signature';

/** As in "the output matches /x/". */
export function describeSignature({ on, regex, flags = '', xpath, jsonpath, command, invert }: Signature): string {
  const selector =
    regex !== undefined
      ? `/${regex}/${flags}`
      : command
        ? `the command ${joinCommand(command)}`
        : xpath !== undefined
          ? `the XPath ${xpath}`
          : `the JSONPath ${jsonpath}`;
  return `the ${on} ${invert ? 'does not match' : 'matches'} ${selector}`;
}
