import type { Content, Corpus, Crash, Execution } from '../../core/corpus/corpus';
import { InputError } from '../../core/errors';
import { nearId } from '../../core/near-name';

export type Found =
  { execution: Execution; index: number; cause?: undefined } | { execution: Crash; index?: undefined; cause: string };

/** Any execution, crashed or not. */
export function findExecution(corpus: Corpus, id: string): Found {
  const index = corpus.indexOf.get(id);
  if (index !== undefined) return { execution: corpus.executions[index], index };
  for (const { cause, crashes } of corpus.crashGroups) {
    const execution = crashes.find((crash) => crash.id === id);
    if (execution) return { execution, cause };
  }
  const crashed = corpus.crashGroups.flatMap(({ crashes }) => crashes.map((crash) => crash.id));
  const near = nearId(id, [...corpus.indexOf.keys(), ...crashed]);
  throw new InputError(`no execution has the id "${id}"${near === undefined ? '' : `. Was "${near}" meant?`}`);
}

export function sideOf(corpus: Corpus, id: string, side: 'input' | 'output'): Content {
  const content = findExecution(corpus, id).execution[side];
  if (!content) throw new InputError(`"${id}" has no ${side}`);
  return content;
}
