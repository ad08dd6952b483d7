import { regionName } from '../../core/base/format';
import { describeSuspect, statusOf } from '../../core/report/outline';
import type { Report } from '../../core/report/report';
import { toCsv } from '../labels/export';

const COLUMNS = [
  ...['kind', 'name', 'severity', 'status', 'risk', 'low', 'high'],
  ...['estimated_failures', 'confirmed', 'machine_checked', 'top_suspect', 'smallest_execution', 'accepted_because'],
];

const rounded = (value: number): number => Number(value.toPrecision(6));

/** A row for each region, by falling risk, and then one for each crash group. */
export const regionsCsv = ({ regions, crashGroups }: Report): string =>
  toCsv(COLUMNS, [
    ...regions.map((region) => [
      ...['region', regionName(region.symptoms), region.severity, statusOf(region)],
      ...[region.risk, region.low, region.high, region.estimatedFailures].map(rounded),
      ...[region.confirmed.length, region.machineChecked.length],
      ...[region.suspects[0] && describeSuspect(region.suspects[0]), region.confirmed[0], region.accepted],
    ]),
    ...crashGroups.map(({ cause, ids, accepted }) => [
      ...['crash', cause, '', statusOf({ status: 'open', accepted }), '', '', ''],
      ...[ids.length, ids.length, 0, '', ids[0], accepted],
    ]),
  ]);
