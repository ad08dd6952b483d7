import { sum } from '../../collections';
import { formatCount, plural } from '../../format';
import type { ReviewedCorpus } from '../../review/reviewed-corpus';

/** What a signature made of one execution. */
export interface Reading {
  matches: boolean;
  excerpt?: string;
  /** Why it could not tell, as in "the output is not valid XML". */
  unreadable?: string;
}

export interface Sighting {
  id: string;
  detail: string;
}

export interface SignaturePreview {
  symptom: string;
  description: string;
  /** Counts include copies. */
  executions: number;
  matched: number;
  /** Cheapest to read first. */
  matches: Sighting[];
  /** How many confirmed failures have the symptom and match. */
  agreeing: number;
  /** Reviewed, and found not to have the symptom, yet matched. */
  wronglyMatched: Sighting[];
  /** Confirmed to have the symptom, yet not matched. */
  missed: Sighting[];
  unreadable: Sighting[];
}

/** For each execution that a person has judged, whether it shows the symptom. */
export function judgedFor({ state }: ReviewedCorpus, symptom: string): Map<number, boolean> {
  const wanted = symptom.trim().toLowerCase();
  const judged = new Map<number, boolean>();
  for (const [index, verdict] of state.verdicts) {
    judged.set(
      index,
      verdict.symptoms.some((name) => name.toLowerCase() === wanted),
    );
  }
  return judged;
}

export function previewOf(
  reviewed: ReviewedCorpus,
  { symptom, description }: { symptom: string; description: string },
  readings: readonly Reading[],
): SignaturePreview {
  const { executions, costs, weights, totalWeight } = reviewed.corpus;
  const judged = judgedFor(reviewed, symptom);
  const where = (test: (reading: Reading, hasSymptom?: boolean) => unknown): number[] =>
    [...readings.keys()].filter((index) => test(readings[index], judged.get(index)));
  const sightings = (indices: number[]): Sighting[] =>
    indices
      .sort((a, b) => costs[a] - costs[b])
      .map((index) => ({
        id: executions[index].id,
        detail: readings[index].unreadable ?? readings[index].excerpt ?? '',
      }));
  const matches = where(({ matches }) => matches);
  return {
    symptom,
    description,
    executions: totalWeight,
    matched: sum(matches.map((index) => weights[index])),
    matches: sightings(matches),
    agreeing: where(({ matches }, hasSymptom) => matches && hasSymptom).length,
    wronglyMatched: sightings(where(({ matches }, hasSymptom) => matches && hasSymptom === false)),
    missed: sightings(where(({ matches }, hasSymptom) => !matches && hasSymptom)),
    unreadable: sightings(where(({ unreadable }) => unreadable)),
  };
}

export function summarisePreview(preview: SignaturePreview): string {
  const { matched, executions, agreeing, missed, wronglyMatched, unreadable } = preview;
  return (
    `Matches ${formatCount(matched)} of ${plural(executions, 'execution')}: ` +
    `${agreeing} of ${plural(agreeing + missed.length, 'confirmed failure')}, ` +
    `${wronglyMatched.length} against a verdict.` +
    (unreadable.length > 0 ? ` ${formatCount(unreadable.length)} could not be read.` : '')
  );
}

/** The preview's lists, disagreements first. */
export const previewSections = (preview: SignaturePreview): { title: string; sightings: Sighting[] }[] =>
  [
    { title: 'Matched, but reviewed without this symptom', sightings: preview.wronglyMatched },
    { title: 'Confirmed with this symptom, but not matched', sightings: preview.missed },
    { title: 'Could not be read', sightings: preview.unreadable },
    { title: 'Matches', sightings: preview.matches },
  ].filter(({ sightings }) => sightings.length > 0);
