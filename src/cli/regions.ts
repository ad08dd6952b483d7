import { InputError } from '../core/errors';
import { regionName } from '../core/format';
import type { Region } from '../core/risk/regions';
import { regionsOf } from '../node/engine/api/corpus';
import type { Engine } from '../node/engine/engine';

export const REGION_HELP = 'its rank in the report, or its symptoms joined by " + "';

/** The region that a user named on the command line. */
export function regionNamed(engine: Engine, typed: string): Region {
  const regions = regionsOf(engine);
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
