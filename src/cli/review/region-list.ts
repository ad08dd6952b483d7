import { formatCount, formatNumber, regionName } from '../../core/format';
import { statusOf } from '../../core/report/outline';
import type { RegionSummary } from '../../core/views/overview';
import { print } from '../output';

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
