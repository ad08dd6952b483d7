import { InputError } from '../../core/base/errors';
import { knownSpelling, nearSymptom, tidyName } from '../../core/base/near-name';
import type { LocalEngine } from '../../node/engine';
import { say } from './output';

export interface NewSymptom {
  name: string;
  /** A known symptom that may have been meant. */
  near?: string;
}

/** Those of the names that no failure or signature has yet. A bare number is refused: only a review numbers symptoms. */
export function newSymptoms(engine: LocalEngine<'edits'>, typed: readonly string[] = []): NewSymptom[] {
  const known = engine.symptomNames();
  const names = [...new Set(typed.map(tidyName))].filter((name) => name && !knownSpelling(name, known));
  const number = names.find((name) => /^\d[\d ,;]*$/.test(name));
  if (number !== undefined) {
    const list = known.length > 0 ? `There are: ${known.map((name) => `"${name}"`).join(', ')}` : 'There is none yet';
    throw new InputError(`give a symptom by its name, not as the number "${number}". ${list}`);
  }
  return names.map((name) => ({ name, near: nearSymptom(name, known) }));
}

/** `remedy` says what to do if the near one was meant. */
export function announce(symptoms: readonly NewSymptom[], remedy = '"carial undo" takes this back'): void {
  for (const { name, near } of symptoms)
    say(`"${name}" is a new symptom.${near === undefined ? '' : ` If "${near}" was meant, ${remedy}.`}`);
}
