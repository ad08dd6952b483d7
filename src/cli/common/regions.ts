import { InputError } from '../../core/base/errors';
import { formatCount, formatNumber, regionName } from '../../core/base/format';
import type { LocalEngine } from '../../node/engine';
import { statusOf } from '../../protocol/report';
import type { RegionSummary } from '../../protocol/types';
import { print } from './output';

export const REGION_HELP = 'its rank in the report, or its symptoms joined by " + "';

/** The region that a user named on the command line. */
export function regionNamed(engine: Pick<LocalEngine, 'regions'>, typed: string): RegionSummary {
  const regions = engine.regions();
  const partsOf = (name: string): string =>
    name
      .toLowerCase()
      .split(' + ')
      .map((part) => part.trim())
      .sort()
      .join();
  const region =
    regions.find(({ symptoms }) => partsOf(regionName(symptoms)) === partsOf(typed)) ?? regions[Number(typed) - 1];
  if (region) return region;
  const known = regions.map(({ symptoms }, position) => `\n  ${position + 1}  ${regionName(symptoms)}`).join('');
  throw new InputError(
    `there is no region "${typed}". ${known ? `The regions are:${known}` : 'No failure has been found yet'}`,
  );
}

const MOST_OPEN = 10;

function describe(region: RegionSummary): string {
  const { severity, status, confirmedCount, machineCheckedCount, changedCount, crashingCount, estimatedFailures } =
    region;
  if (status === 'fixed') return status;
  const others = Object.entries({
    'machine-checked': machineCheckedCount,
    changed: changedCount,
    'now crashing': crashingCount,
  })
    .map(([word, count]) => (count > 0 ? `, ${formatCount(count)} ${word}` : ''))
    .join('');
  const counts = `${formatCount(confirmedCount)} confirmed${others}, about ${formatCount(estimatedFailures)} in all`;
  return `${severity}; ${counts}; ${statusOf(region)}`;
}

/** The riskiest regions, and every one that is fixed or regressed. */
export function printRegions(regions: readonly RegionSummary[]): void {
  for (const region of regions.filter(({ status }, position) => position < MOST_OPEN || status !== 'open'))
    print(`${formatNumber(region.risk.estimate).padStart(8)}  ${regionName(region.symptoms)} (${describe(region)})`);
}
