import type { PredictionRow } from '../../views/predictions';

/** A row's mark in the paper's words. Empty if it has none. */
export function describeMark({ verdict, inferred }: PredictionRow): string {
  const word = (mark: { verdict: string }): string => (mark.verdict === 'pass' ? 'right' : 'wrong');
  if (inferred) return `inferred ${word(inferred)}`;
  if (!verdict) return '';
  const label = verdict.verdict === 'fail' && verdict.label !== undefined ? `: ${verdict.label}` : '';
  return `${verdict.unsure ? 'maybe ' : ''}${word(verdict)}${label}`;
}
