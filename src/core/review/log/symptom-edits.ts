import { InputError } from '../../base/errors';
import { knownSpelling, tidyName } from '../../base/near-name';
import { defaultSeverity, severityNamed, worstSeverity } from '../../settings/settings';
import type { Vocabulary } from './complete-answer';
import type { ReviewedCorpus } from './reviewed-corpus';
import { fingerprintOf, seenOf } from './seen';

export function vocabularyOf(reviewed: ReviewedCorpus): Vocabulary {
  const { corpus, log, settings, state } = reviewed;
  const renames = log.entries.filter((entry) => entry.kind === 'rename');
  const standing = new Set(state.standing.filter((entry) => entry.kind === 'rename').map(({ entry }) => entry));
  return {
    symptoms: state.symptoms(),
    renames: renames.map(({ entry, from, to }) => (standing.has(entry) ? { from, to } : { from: to, to: from })),
    severities: settings.severities,
    defaultSeverity: defaultSeverity(settings).name,
    questions: settings.questions,
    labels: corpus.isClassifier ? reviewed.labels() : [],
  };
}

function knownSymptom({ state }: ReviewedCorpus, typed: string): string | undefined {
  const names = state.symptoms().map(({ name }) => name);
  return knownSpelling(typed, names);
}

/** The symptom as the log spells it. */
export function symptomNamed(reviewed: ReviewedCorpus, typed: string): string {
  const name = knownSymptom(reviewed, typed);
  if (name !== undefined) return name;
  const names = reviewed.state.symptoms().map((symptom) => `"${symptom.name}"`);
  throw new InputError(
    `no failure has the symptom "${typed}". ${names.length > 0 ? `There are: ${names.join(', ')}` : 'There is none yet'}`,
  );
}

/** A name for a symptom that may be new. Only `keep` may have its letter case changed. */
function targetName(reviewed: ReviewedCorpus, typed: string, keep?: string): string {
  const known = knownSymptom(reviewed, typed);
  const name = known === undefined || known === keep ? tidyName(typed) : known;
  if (!name) throw new InputError('a symptom needs a name');
  return name;
}

/** Renames one symptom, or merges several into one. */
export function renameSymptoms(reviewed: ReviewedCorpus, symptoms: readonly string[], to: string): void {
  const names = symptoms.map((typed) => symptomNamed(reviewed, typed));
  const target = targetName(reviewed, to, names.length === 1 ? names[0] : undefined);
  reviewed.log.append(names.filter((from) => from !== target).map((from) => ({ kind: 'rename', from, to: target })));
}

/** Moves some of a symptom's failures to another symptom. */
export function splitSymptom(reviewed: ReviewedCorpus, symptom: string, to: string, ids: readonly string[]): void {
  const from = symptomNamed(reviewed, symptom);
  const indices = ids.map((id) => {
    const index = reviewed.indexOf(id);
    if (reviewed.state.findingOn(index)?.symptoms.includes(from)) return index;
    throw new InputError(`"${id}" does not have the symptom "${from}"`);
  });
  // A verdict may have been logged under any copy's id, or under one that has since been renamed.
  const loggedIds = indices.flatMap((index) => {
    const { id, copies } = reviewed.corpus.executions[index];
    return [id, ...copies, reviewed.state.findingOn(index)!.entry.id];
  });
  reviewed.log.append([{ kind: 'rename', from, to: targetName(reviewed, to), ids: [...new Set(loggedIds)] }]);
}

export function setSeverity(reviewed: ReviewedCorpus, symptom: string, severity: string): void {
  const { name } = severityNamed(reviewed.settings, severity);
  const known = symptomNamed(reviewed, symptom);
  const failures = reviewed.state.answers.filter(({ symptoms }) => symptoms?.includes(known));
  reviewed.log.append([
    { kind: 'severity', symptom: known, severity: name, upTo: worstSeverity(reviewed.settings, failures) },
  ]);
}

/** Logs what a signature matched in the whole corpus. The matches that nobody has read count as machine-checked. */
export function applySignature(
  reviewed: ReviewedCorpus,
  { symptom, description, matches }: { symptom: string; description: string; matches: Iterable<number> },
): void {
  const { corpus, log } = reviewed;
  log.append([
    {
      kind: 'signature',
      symptom: targetName(reviewed, symptom),
      description,
      tried: fingerprintOf(corpus),
      matches: Array.from(matches, (index) => seenOf(corpus.executions[index])),
    },
  ]);
}
