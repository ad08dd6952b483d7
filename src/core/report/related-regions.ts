import { agnes } from 'ml-hclust';
import type { Suspect } from '../debug/suspects';

/** The clustering is cubic, so only the riskiest regions are compared. */
const MOST_COMPARED = 100;
const TOP_SUSPECTS = 2;
const RELATED_WITHIN = 0.6;

interface Described {
  symptoms: readonly string[];
  suspects: readonly Suspect[];
}

function distance(a: readonly string[], b: readonly string[]): number {
  const shared = a.filter((item) => b.includes(item)).length;
  return shared === 0 ? 1 : 1 - shared / (a.length + b.length - shared);
}

/** For each region, the positions of those that may have the same defect: they share symptoms or top suspects. */
export function relatedRegions(regions: readonly Described[]): number[][] {
  const related = regions.map((): number[] => []);
  const compared = regions.slice(0, MOST_COMPARED).map(({ symptoms, suspects }) => ({
    symptoms,
    places: suspects.slice(0, TOP_SUSPECTS).map(({ file, line }) => `${file}:${line}`),
  }));
  if (compared.length < 2) return related;
  const distances = compared.map((a) =>
    compared.map((b) => Math.min(distance(a.symptoms, b.symptoms), distance(a.places, b.places))),
  );
  for (const cluster of agnes(distances, { method: 'average', isDistanceMatrix: true }).cut(RELATED_WITHIN)) {
    const members = cluster.indices().sort((a, b) => a - b);
    for (const member of members) related[member] = members.filter((other) => other !== member);
  }
  return related;
}
