import { labelsOf } from '../corpus/labels';
import { InputError } from '../errors';
import type { ReviewedCorpus } from '../review/reviewed-corpus';

const MOST_NAMED = 50;

/** The model's labels, and those that verdicts have added. */
export const knownLabels = ({ corpus, state }: ReviewedCorpus): Set<string> =>
  new Set([...labelsOf(corpus), ...[...state.verdicts.values()].flatMap(({ label }) => label ?? [])]);

/** A mistyped label in a query would otherwise just find nothing. */
export function checkLabel(reviewed: ReviewedCorpus, label: string): void {
  const labels = knownLabels(reviewed);
  if (labels.has(label)) return;
  const named = [...labels].slice(0, MOST_NAMED).join(', ');
  throw new InputError(
    `unknown label "${label}". ${named ? `Choose one of: ${named}` : 'This corpus has no predictions'}`,
  );
}
