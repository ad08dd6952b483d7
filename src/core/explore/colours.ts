import { groupBy, range } from '../base/collections';
import { regionName } from '../base/format';
import type { ReviewedCorpus } from '../review/log/reviewed-corpus';
import { isMachineChecked } from '../review/log/verdict';
import type { Region } from '../review/risk/regions';
import { indicesOf, type ExecutionSet } from './set';
import type { MapColours } from './views';

/** An unreviewed execution is drawn in a region only if it more likely belongs there than not. */
const LIKELY = 0.5;

type Entry = Omit<MapColours['legend'][number], 'count'> & { indices: readonly number[] };

/** A point takes the first entry that holds it. */
function coloursOf({ corpus }: ReviewedCorpus, rest: string, all: readonly Entry[]): MapColours {
  const entries = new Array<number>(corpus.size).fill(-1);
  const legend: MapColours['legend'] = [];
  for (const { indices, ...entry } of all) {
    const free = indices.filter((index) => entries[index] < 0);
    if (free.length === 0) continue;
    for (const index of free) entries[index] = legend.length;
    legend.push({ ...entry, count: free.length });
  }
  return { legend, entries, rest };
}

/** Smaller sets come first, so that one inside another still shows. */
export const coloursBySet = (reviewed: ReviewedCorpus, sets: readonly ExecutionSet[]): MapColours =>
  coloursOf(
    reviewed,
    'in no set',
    sets
      .map(({ name, members }, colour) => ({ name, colour, indices: indicesOf(reviewed.corpus, members) }))
      .sort((a, b) => a.indices.length - b.indices.length),
  );

export function coloursByVerdict(reviewed: ReviewedCorpus): MapColours {
  const verdicts = reviewed.state.findings();
  const entry = (name: string, colour: 'pass' | 'fail', estimated = false, byMachine = false): Entry => ({
    name,
    colour,
    estimated: estimated || byMachine,
    indices: verdicts
      .filter((one) => one.failed === (colour === 'fail') && one.unsure === estimated)
      .filter((one) => isMachineChecked(one) === byMachine)
      .map(({ index }) => index),
  });
  return coloursOf(reviewed, 'not reviewed', [
    entry('fail', 'fail'),
    entry('maybe wrong', 'fail', true),
    entry('machine-checked', 'fail', false, true),
    entry('pass', 'pass'),
    entry('maybe right', 'pass', true),
  ]);
}

export const coloursByRegion = (reviewed: ReviewedCorpus, regions: readonly Region[]): MapColours =>
  coloursOf(
    reviewed,
    'in no region',
    regions.flatMap((region, colour) => {
      const { confirmed, machineChecked, likely } = region.members();
      const unread = [...machineChecked, ...likely.filter(({ chance }) => chance > LIKELY).map(({ id }) => id)];
      const name = regionName(region.symptoms);
      return [
        { name, colour, indices: indicesOf(reviewed.corpus, confirmed) },
        { name: `${name}, estimated`, colour, estimated: true, indices: indicesOf(reviewed.corpus, unread) },
      ];
    }),
  );

export function coloursByLabel(reviewed: ReviewedCorpus): MapColours {
  const { size, executions } = reviewed.corpus;
  const predicted = range(size).filter((index) => executions[index].prediction);
  const groups = [...groupBy(predicted, (index) => executions[index].prediction!.label)];
  return coloursOf(
    reviewed,
    'no prediction',
    groups.sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, indices], colour) => ({ name, colour, indices })),
  );
}
