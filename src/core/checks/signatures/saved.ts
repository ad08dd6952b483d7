import type { ReviewedCorpus } from '../../review/reviewed-corpus';
import type { Signature } from './signature';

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
