import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Location, Log, Result } from 'sarif';
import { version } from '../../../package.json';
import { plural, regionName, revealInvisible } from '../../core/format';
import { describeRegion } from '../../core/report/outline';
import type { Report, ReportRegion } from '../../core/report/report';
import type { Suspect } from '../../core/views/suspects';
import { hashOf } from '../corpus/content';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';

/** In a message, square brackets make a link and braces a placeholder (SARIF 2.1.0, 3.11.5 and 3.11.6). */
const message = (text: string): { text: string } => ({
  text: revealInvisible(text)
    .replace(/[\\[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&'),
});

const relativeUri = (file: string): string =>
  Buffer.from(file).toString().split(/[\\/]/).filter(Boolean).map(encodeURIComponent).join('/');

function locationOf({ file, line, name }: Suspect): Location {
  const artifactLocation = path.isAbsolute(file)
    ? { uri: pathToFileURL(file).href }
    : { uri: relativeUri(file), uriBaseId: '%SRCROOT%' };
  return {
    physicalLocation: { artifactLocation, region: { startLine: Math.max(1, line) } },
    logicalLocations: name ? [{ name, kind: 'function' }] : undefined,
  };
}

/** Code scanning refuses a whole file if one result has no place, so an execution stands in where there is no suspect. */
const locationOfExecution = (id: string): Location => ({
  physicalLocation: { artifactLocation: { uri: relativeUri(id), uriBaseId: 'INPUTS' }, region: { startLine: 1 } },
});

function resultOf(ruleId: string, identity: unknown, text: string, accepted: string | undefined): Result {
  return {
    ruleId,
    message: message(text),
    partialFingerprints: { 'carial/v1': hashOf(JSON.stringify(identity)) },
    suppressions: accepted === undefined ? [] : [{ kind: 'external', status: 'accepted', justification: accepted }],
  };
}

function regionResult(report: Report, region: ReportRegion): Result {
  const { severities } = report.method;
  const height = severities.findIndex(({ name }) => name === region.severity) / severities.length;
  const [top, ...others] = region.suspects.map(locationOf);
  const { risk, low, high, severity, status, estimatedFailures, confirmed } = region;
  return {
    ...resultOf(
      'risk-region',
      region.symptoms,
      `${regionName(region.symptoms)}. ${describeRegion(region)}`,
      region.accepted,
    ),
    level: height >= 0.5 ? 'error' : 'warning',
    rank: Math.min(100, (100 * risk) / (report.risk.estimate || 1)),
    locations: [top ?? locationOfExecution(confirmed[0] ?? region.machineChecked[0] ?? region.changed[0])],
    relatedLocations: others.map((location, id) => ({ id, ...location })),
    properties: { risk, low, high, severity, status, estimatedFailures, confirmed },
  };
}

export function toSarif(report: Report): Log {
  const { executions, reviewed, crashed, risk, method } = report;
  const rules = [
    { id: 'risk-region', shortDescription: { text: 'Executions fail with the same symptoms' } },
    { id: 'crash', shortDescription: { text: 'Executions crash or time out with the same cause' } },
  ];
  const results = [
    ...report.regions.filter(({ status }) => status !== 'fixed').map((region) => regionResult(report, region)),
    ...report.crashGroups.map(({ cause, ids, accepted }): Result => ({
      ...resultOf('crash', cause, `${cause}. ${plural(ids.length, 'execution')}; the smallest is ${ids[0]}.`, accepted),
      level: 'error',
      locations: [locationOfExecution(ids[0])],
    })),
  ];
  const properties = { executions, reviewed, crashed, risk, strategy: method.strategy };
  return {
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'CARIAL', version, rules } }, results, properties }],
  };
}
