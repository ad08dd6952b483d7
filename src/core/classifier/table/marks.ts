import type { PredictionRow } from '../../views/predictions';

export const markWord = ({ verdict, unsure }: { verdict: string; unsure?: boolean }): string =>
  `${unsure ? 'maybe ' : ''}${verdict === 'pass' ? 'right' : 'wrong'}`;

/** A row's mark in the paper's words. Empty if it has none. */
export function describeMark({ verdict, inferred }: PredictionRow): string {
  if (inferred) return `inferred ${markWord(inferred)}`;
  if (!verdict) return '';
  return markWord(verdict) + (verdict.verdict === 'fail' && verdict.label !== undefined ? `: ${verdict.label}` : '');
}
