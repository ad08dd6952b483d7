import { sum } from '../base/collections';
import { joinCommand } from '../base/command-line';
import type { ReviewedCorpus } from '../review/log/reviewed-corpus';
import type { Signature } from '../settings/checks';

export interface SymptomSignature {
  symptom: string;
  signature: Signature;
}

interface SavedSignature extends SymptomSignature {
  /** The check's. */
  name: string;
}

/** A rename is in the log, and the settings still hold the old name. */
function presentName({ state }: ReviewedCorpus, saved: string): string {
  if (state.symptoms().some(({ name }) => name === saved)) return saved;
  let symptom = saved;
  for (const entry of state.standing) {
    if (entry.kind === 'rename' && !entry.ids && entry.from.toLowerCase() === symptom.toLowerCase()) symptom = entry.to;
  }
  return symptom;
}

export const savedSignatures = (reviewed: ReviewedCorpus): SavedSignature[] =>
  reviewed.settings.checks.flatMap((check) => {
    if (check.kind !== 'signature') return [];
    const { name, kind, symptom = name, ...signature } = check;
    return [{ name, symptom: presentName(reviewed, symptom), signature }];
  });

export const signatureFor = (reviewed: ReviewedCorpus, symptom: string): SavedSignature | undefined =>
  savedSignatures(reviewed).find((saved) => saved.symptom.toLowerCase() === symptom.trim().toLowerCase());

/** As in "the output matches /x/". */
export function describeSignature({ on, regex, flags = '', xpath, jsonpath, command, invert }: Signature): string {
  const selector =
    regex !== undefined
      ? `/${regex}/${flags}`
      : command
        ? `the command ${joinCommand(command)}`
        : xpath !== undefined
          ? `the XPath ${xpath}`
          : `the JSONPath ${jsonpath}`;
  return `the ${on} ${invert ? 'does not match' : 'matches'} ${selector}`;
}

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
