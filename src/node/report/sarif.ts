import type { Location, Log, ReportingDescriptor, Result } from 'sarif';
import { version } from '../../../package.json';
import { plural, regionName, revealInvisible } from '../../core/base/format';
import { describeRegion, describeSuspect } from '../../core/report/outline';
import type { Report, ReportRegion } from '../../core/report/report';
import { hashOf } from '../files/files';
import { Places, type Origin } from './places';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const ROOT = '%SRCROOT%';

/** GitHub requires both descriptions and the help. */
const RULES: ReportingDescriptor[] = [
  {
    id: 'risk-region',
    shortDescription: { text: 'Executions fail with the same symptoms' },
    fullDescription: {
      text: 'Reviewers found outputs that are wrong in the same way. The location is the line whose coverage best separates them from passing executions, if there is one.',
    },
    help: {
      text: 'Run "carial show CORPUS ID" to see a failure. Mend the program and run "carial capture --again CORPUS", or accept the region with "carial accept CORPUS --region".',
    },
  },
  {
    id: 'crash',
    shortDescription: { text: 'Executions crash or time out with the same cause' },
    fullDescription: {
      text: 'The program crashed or timed out on these inputs. The location is the innermost line of its stack trace that is in the repository, if there is one.',
    },
    help: {
      text: 'Run "carial show CORPUS ID" to see the error. Mend the program and run "carial capture --again CORPUS", or accept the group with "carial accept CORPUS --crash ID".',
    },
  },
];

/** In a message, square brackets make a link and braces a placeholder (SARIF 2.1.0, 3.11.5 and 3.11.6). */
const escape = (text: string): string =>
  revealInvisible(text)
    .replace(/[\\[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&');

/** The round trip replaces a lone surrogate, which cannot be encoded. */
const uriOf = (file: string): string => Buffer.from(file).toString().split('/').map(encodeURIComponent).join('/');

function lineOf(places: Places, file: string, line = 1): Location {
  const region = { startLine: line, startColumn: 1, endLine: line, endColumn: 1 + places.lineLength(file, line) };
  return { physicalLocation: { artifactLocation: { uri: uriOf(file), uriBaseId: ROOT }, region } };
}

/**
 * GitHub tells alerts apart by this key alone. Left to itself it hashes the line, which merges two findings that lie at
 * one place, and reopens a finding when its line is edited.
 */
const fingerprintOf = (identity: unknown): Result['partialFingerprints'] => ({
  primaryLocationLineHash: `${hashOf(JSON.stringify(identity)).slice(0, 16)}:1`,
});

function regionResult(report: Report, places: Places, region: ReportRegion): Result {
  const { severities } = report.method;
  const { symptoms, risk, low, high, severity, status, estimatedFailures, confirmed } = region;
  const height = severities.findIndex(({ name }) => name === severity) / severities.length;
  const [top, ...others] = region.suspects.flatMap((suspect) => {
    const file = places.ofSource(suspect.file);
    if (file === undefined) return [];
    const location: Location = {
      ...lineOf(places, file, Math.max(1, suspect.line)),
      logicalLocations: suspect.name ? [{ name: suspect.name, kind: 'function' }] : undefined,
    };
    return { location, label: describeSuspect({ ...suspect, file }) };
  });
  const smallest = [...confirmed, ...region.machineChecked, ...region.changed].at(0);
  // GitHub shows a related location only where the message links to it.
  const links = others.map(({ label }, i) => `[${escape(label)}](${i + 1})`);
  const sentences = [
    escape(`${regionName(symptoms)}. ${describeRegion(region)}`),
    ...(smallest === undefined ? [] : [escape(`The smallest is ${smallest}.`)]),
    ...(links.length === 0 ? [] : [`Other suspects: ${links.join(', ')}.`]),
  ];
  return {
    ruleId: 'risk-region',
    level: height >= 0.5 ? 'error' : 'warning',
    rank: Math.min(100, (100 * risk) / (report.risk.estimate || 1)),
    message: { text: sentences.join(' ') },
    locations: [top?.location ?? lineOf(places, places.ofExecution(smallest))],
    relatedLocations: others.map(({ location }, i) => ({ id: i + 1, ...location })),
    partialFingerprints: fingerprintOf(symptoms),
    properties: { risk, low, high, severity, status, estimatedFailures, confirmed },
  };
}

function crashResult(origin: Origin, places: Places, { cause, ids }: Report['crashGroups'][number]): Result {
  const { file, line } = places.ofCrash(ids[0]) ?? { file: places.ofExecution(ids[0]), line: 1 };
  return {
    ruleId: 'crash',
    level: 'error',
    message: { text: escape(`${cause}. ${plural(ids.length, 'execution')}; the smallest is ${ids[0]}.`) },
    locations: [lineOf(places, file, line)],
    // The report's wording of the cause changes with the smallest execution, and when content is included.
    partialFingerprints: fingerprintOf(origin.find(ids[0]).cause ?? cause),
  };
}

/** GitHub ignores `suppressions`, and closes an alert only when its result is gone. So what is accepted is no result. */
export function toSarif(report: Report, origin: Origin): Log {
  const { executions, reviewed, crashed, risk, method, crashGroups } = report;
  const regions = report.regions.filter(({ status }) => status !== 'fixed');
  const sources = report.regions.flatMap(({ suspects }) => suspects.map(({ file }) => file));
  const places = new Places(origin, sources);
  const isOpen = ({ accepted }: { accepted?: string }): boolean => accepted === undefined;
  const accepted = [
    ...regions.map(({ symptoms, accepted }) => ({ name: regionName(symptoms), reason: accepted })),
    ...crashGroups.map(({ cause, accepted }) => ({ name: cause, reason: accepted })),
  ].filter(({ reason }) => reason !== undefined);
  return {
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'CARIAL', version, rules: RULES } },
        // With no `uri`, which would be a path of this machine (SARIF 2.1.0, 3.14.14).
        originalUriBaseIds: { [ROOT]: { description: { text: 'The root of the repository.' } } },
        columnKind: 'utf16CodeUnits',
        results: [
          ...regions.filter(isOpen).map((region) => regionResult(report, places, region)),
          ...crashGroups.filter(isOpen).map((group) => crashResult(origin, places, group)),
        ],
        properties: { executions, reviewed, crashed, risk, strategy: method.strategy, accepted },
      },
    ],
  };
}
