import { XMLBuilder } from 'fast-xml-parser';
import { sum } from '../base/collections';
import { revealInvisible } from '../base/format';
import { violationLines, type CheckResult } from './result';

const LISTED_IN_A_GROUP = 50;

/** XML 1.0 has no way to hold most control characters, or half of a surrogate pair. */
const xmlText = (text: string): string => revealInvisible(text).replace(/[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD');

function testCase(result: CheckResult): object {
  const { name, kind, status, summary, description, notes = [], ms } = result;
  const listed = (what: string, obstacles: { id: string }[] = []): string[] =>
    obstacles.slice(0, LISTED_IN_A_GROUP).map(({ id }) => `${what}: ${id}`);
  const lines = [
    ...violationLines(result, LISTED_IN_A_GROUP),
    ...listed('Not checked', result.errors),
    ...listed('Not judged', result.undecided),
  ];
  const problem = {
    '@type': status,
    '@message': xmlText(summary),
    '#text': xmlText([description, ...notes, ...lines].join('\n')),
  };
  return {
    '@name': xmlText(name),
    '@classname': `carial.${kind}`,
    '@time': ms / 1000,
    // CI shows a skipped test as no problem, so an inconclusive check is a failure.
    ...(status !== 'passed' && { [status === 'error' ? 'error' : 'failure']: problem }),
  };
}

export function junitXml(corpusName: string, results: readonly CheckResult[]): string {
  const count = (...statuses: string[]): number => results.filter(({ status }) => statuses.includes(status)).length;
  const totals = {
    '@name': xmlText(corpusName),
    '@tests': results.length,
    '@failures': count('failed', 'inconclusive'),
    '@errors': count('error'),
    '@time': sum(results.map(({ ms }) => ms)) / 1000,
  };
  const options = { ignoreAttributes: false, attributeNamePrefix: '@', format: true, suppressBooleanAttributes: false };
  return new XMLBuilder(options).build({
    '?xml': { '@version': '1.0', '@encoding': 'UTF-8' },
    testsuites: { ...totals, testsuite: { ...totals, testcase: results.map(testCase) } },
  });
}
