import { joinCommand } from '../base/command-line';
import { formatShare } from '../base/format';
import { DEFAULT_SHARE, type BehaviourTest } from '../settings/checks';
import { describeTransform } from '../settings/transforms';

/** The number that a test takes from each output. */
function describeMeasure({ label, matches, number }: BehaviourTest): string {
  if (label !== undefined) return `the share predicted as "${label}"`;
  if (!number) return `the share of outputs that match /${matches}/`;
  const { probabilityOf, command, regex, xpath, jsonpath } = number;
  if (probabilityOf !== undefined) return `the probability of "${probabilityOf}"`;
  if (command) return `the number that ${joinCommand(command)} prints`;
  return `the number at ${regex === undefined ? (xpath ?? jsonpath) : `/${regex}/`}`;
}

/** Completes "it should ...". */
export function describeDesired(test: BehaviourTest): string {
  if (test.label !== undefined) return `be predicted as "${test.label}"`;
  if (test.matches !== undefined) return `have an output that matches /${test.matches}/`;
  return `have ${test.equals} as ${describeMeasure(test)}`;
}

function sentenceOf(test: BehaviourTest): string {
  const { set, expect, against, transform, threshold, atLeast = DEFAULT_SHARE } = test;
  if (expect === 'output') {
    return `${atLeast === 1 ? 'All' : `At least ${formatShare(atLeast)}`} of "${set}" should ${describeDesired(test)}`;
  }
  const measure = describeMeasure(test) + (test.number ? ' should, on average,' : ' should');
  const margin = threshold ? ` by more than ${threshold}` : '';
  if (transform !== undefined) {
    const change = { invariant: `change by less than ${threshold}`, higher: `rise${margin}`, lower: `fall${margin}` };
    return `In "${set}", after ${describeTransform(transform)}, ${measure} ${change[expect]}`;
  }
  return expect === 'invariant'
    ? `Between "${set}" and "${against}", ${measure} differ by less than ${threshold}`
    : `In "${set}", ${measure} be ${expect} than in "${against}"${margin}`;
}

export const describeBehaviour = (test: BehaviourTest): string =>
  `${sentenceOf(test)}${test.program ? `, under ${joinCommand(test.program)}` : ''}.`;
