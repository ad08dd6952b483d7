import { InputError } from '../../core/base/errors';
import { regionKey } from '../../core/base/format';
import { savedSignatures, signatureFor } from '../../core/checks/signatures';
import type { SymptomView } from '../../core/review/log/complete-answer';
import type { Answer } from '../../core/review/log/entries';
import { describeEntry } from '../../core/review/log/rewrite';
import { renameSymptoms, setSeverity, splitSymptom, symptomNamed } from '../../core/review/log/symptom-edits';
import { worstSeverity, type Severity } from '../../core/settings/settings';
import { regionWith } from './corpus';
import type { Engine } from './engine';

/** With no reason, an acceptance is withdrawn. */
type Acceptance = ({ symptoms: readonly string[] } | { cause: string }) & { reason?: string };

/** Changes to the review that are not an answer to an offer. Each is one action, which `undo` takes back. */
interface Judging {
  ids: string[];
  answer: Omit<Answer, 'id'>;
  settles?: boolean;
  /** The label that the reviewer saw, since the corpus may have changed meanwhile. */
  predicted?: string;
}

export const editsApi = {
  symptoms: ({ reviewed, settings }: Engine): { symptoms: SymptomView[]; severities: Severity[] } => ({
    symptoms: reviewed.state.symptoms(),
    severities: settings.severities,
  }),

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
