import { formatCount, formatNumber, regionName } from '../../core/format';
import { statusOf } from '../../core/report/outline';
import type { RegionSummary } from '../../core/views/overview';
import { print } from '../output';

const MOST_OPEN = 10;

function describe(region: RegionSummary): string {
  const { severity, status, confirmedCount, changedCount, estimatedFailures } = region;
  if (status === 'fixed') return status;
  const changed = changedCount > 0 ? `, ${formatCount(changedCount)} changed` : '';
  const counts = `${formatCount(confirmedCount)} confirmed${changed}, about ${formatCount(estimatedFailures)} in all`;
  return `${severity}; ${counts}; ${statusOf(region)}`;
}

/** The riskiest regions, and every one that is fixed or regressed. */
export function printRegions(regions: readonly RegionSummary[]): void {
  for (const region of regions.filter(({ status }, position) => position < MOST_OPEN || status !== 'open'))
    print(`${formatNumber(region.risk.estimate).padStart(8)}  ${regionName(region.symptoms)} (${describe(region)})`);
}
