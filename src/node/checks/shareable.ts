import { withoutContent, type CheckResult } from '../../core/checks/result';
import { screenOf } from '../credentials/screen';
import type { CheckedCorpus } from './commands';

const MESSAGES_LEFT_OUT = 'The messages are left out, since they would quote an execution that holds a credential.';

/** A result as it may be kept or passed on. A message is cut short, so it can hold a part of a credential that no rule knows. */
export function shareable(
  { corpus, settings }: CheckedCorpus,
  result: CheckResult,
  includeContent = false,
): CheckResult {
  const screen = screenOf(settings);
  if (!includeContent) return screen.blankAll(withoutContent(result));
  const { violations, errors = [], undecided = [], notes = [] } = result;
  const quotesPrivate = [...violations, ...errors, ...undecided].some(({ id }) => {
    const index = corpus.indexOf.get(id);
    return index !== undefined && screen.isPrivate(corpus.executions[index]);
  });
  return screen.blankAll(quotesPrivate ? withoutContent({ ...result, notes: [...notes, MESSAGES_LEFT_OUT] }) : result);
}
