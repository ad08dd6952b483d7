import { InputError } from '../../core/base/errors';
import { regionKey } from '../../core/base/format';
import { savedSignatures, signatureFor } from '../../core/checks/signatures';
import type { Vocabulary } from '../../core/review/log/complete-answer';
import type { Answer } from '../../core/review/log/entries';
import { describeEntry } from '../../core/review/log/rewrite';
import {
  renameSymptoms,
  setSeverity,
  splitSymptom,
  symptomNamed,
  vocabularyOf,
} from '../../core/review/log/symptom-edits';
import { verdictView } from '../../core/review/log/verdict';
import { worstSeverity } from '../../core/settings/settings';
import type { Subject } from '../../protocol/failure-form';
import { regionWith } from './corpus';
import type { Engine } from './engine';

/** With no reason, an acceptance is withdrawn. */
type Acceptance = ({ symptoms: readonly string[] } | { cause: string }) & { reason?: string };

export interface Judging {
  ids: string[];
  answer: Omit<Answer, 'id'>;
  settles?: boolean;
  /** The label that the reviewer saw, since the corpus may have changed meanwhile. */
  predicted?: string;
}

/** Changes to the review that are not an answer to an offer. Each is one action, which `undo` takes back. */
export const editsApi = {
  symptoms: ({ reviewed }: Engine): Vocabulary => vocabularyOf(reviewed),

  /** What a failure form for these executions asks about, with every edit that anyone has made by now. */
  formSubject({ reviewed, corpus, log }: Engine, { ids }: { ids: string[] }): Subject {
    log.refresh();
    const indices = ids.map((id) => reviewed.indexOf(id));
    const [first, ...others] = indices.map((index) => corpus.executions[index].prediction);
    const finding = ids.length === 1 ? reviewed.state.findingOn(indices[0]) : undefined;
    return {
      ...vocabularyOf(reviewed),
      prediction: first && (others.every((other) => other?.label === first.label) ? first : {}),
      verdict: finding && verdictView(ids[0], finding),
    };
  },

  failuresWith({ reviewed, corpus }: Engine, { symptom }: { symptom: string }): string[] {
    const name = symptomNamed(reviewed, symptom);
    return reviewed.state
      .findings()
      .flatMap(({ index, symptoms }) => (symptoms.includes(name) ? [corpus.executions[index].id] : []));
  },

  /** Those that a failure or a signature has. */
  symptomNames: ({ reviewed }: Engine): string[] => [
    ...new Set([
      ...reviewed.state.symptoms().map(({ name }) => name),
      ...savedSignatures(reviewed).map(({ symptom }) => symptom),
    ]),
  ],

  renameSymptoms: ({ reviewed }: Engine, { symptoms, to }: { symptoms: string[]; to: string }): void =>
    renameSymptoms(reviewed, symptoms, to),

  splitSymptom: ({ reviewed }: Engine, { symptom, to, ids }: { symptom: string; to: string; ids: string[] }): void =>
    splitSymptom(reviewed, symptom, to, ids),

  setSeverity: ({ reviewed }: Engine, { symptom, severity }: { symptom: string; severity: string }): void =>
    setSeverity(reviewed, symptom, severity),

  /** Gives one verdict to many executions. */
  judge({ reviewed }: Engine, { ids, answer, settles, predicted }: Judging): void {
    const distinct = new Map(ids.map((id) => [reviewed.indexOf(id), id]));
    for (const [index, id] of distinct) {
      if (predicted !== undefined && reviewed.corpus.executions[index].prediction?.label !== predicted)
        throw new InputError(`"${id}" is no longer predicted to be ${predicted}. Look at it again`);
    }
    const circumstances = { selection: { move: distinct.size > 1 ? 'together' : 'chosen' }, settles };
    reviewed.record([...distinct.values()].map((id) => ({ answer: { ...answer, id }, circumstances })));
  },

  accept(engine: Engine, acceptance: Acceptance): void {
    const reason = acceptance.reason?.trim();
    if (reason === '') throw new InputError('an acceptance needs a reason');
    if ('symptoms' in acceptance) {
      const { symptoms, severity: usual } = regionWith(engine, acceptance.symptoms);
      const failures = engine.reviewed.state
        .findings()
        .filter((one) => regionKey(one.symptoms) === regionKey(symptoms));
      const severity = worstSeverity(engine.settings, failures) ?? usual;
      return engine.reviewed.vouch([{ kind: 'accept', symptoms: [...symptoms], severity, reason }]);
    }
    const { cause } = acceptance;
    const group = engine.corpus.crashGroups.find((candidate) => candidate.cause === cause);
    if (!group) throw new InputError(`no crash has the cause "${cause}"`);
    engine.log.append([{ kind: 'accept', cause, ids: group.crashes.map(({ id }) => id), reason }]);
  },

  /** Says in words what it took back, and on which execution. A review offers that one again. A signature stays a check. */
  undo({ reviewed, review }: Engine): { what: string; id?: string; stillChecked?: string } {
    const id = review?.session?.takeBackMove();
    if (id !== undefined) return { what: `the skip of ${id}`, id };
    const { standing } = reviewed.state;
    const entry = reviewed.undo();
    const stillChecked =
      entry.kind === 'signature' && signatureFor(reviewed, entry.symptom) ? entry.symptom : undefined;
    return { what: describeEntry(entry, standing), id: entry.kind === 'verdict' ? entry.id : undefined, stillChecked };
  },
};
