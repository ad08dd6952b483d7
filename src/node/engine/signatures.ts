import { InputError, validate } from '../../core/base/errors';
import { tidyName } from '../../core/base/near-name';
import type { Task } from '../../core/base/task';
import { pairOf } from '../../core/checks/documents';
import {
  describeSignature,
  judgedFor,
  previewOf,
  savedSignatures,
  signatureFor,
  type SignaturePreview,
  type SymptomSignature,
} from '../../core/checks/signatures';
import { suggestSignatures } from '../../core/checks/suggest-signatures';
import { withEditsApplied } from '../../core/review/log/rewrite';
import { applySignature, symptomNamed } from '../../core/review/log/symptom-edits';
import { signatureSchema, type Signature } from '../../core/settings/checks';
import { removeCheck, saveCheck } from '../checks/edit-checks';
import { readSignature } from '../checks/signature';
import { screenOf } from '../credentials/screen';
import { keepingSettingsOnFailure } from '../store/settings-file';
import { regionsOf } from './corpus';
import type { Engine } from './engine';

async function tryOnCorpus(
  engine: Engine,
  { symptom, signature }: SymptomSignature,
  task?: Task,
): Promise<{ preview: SignaturePreview; matches: number[] }> {
  const valid = validate(signatureSchema, signature);
  const readings = await readSignature(engine, valid, engine.corpus.executions.map(pairOf), task);
  return {
    preview: previewOf(engine.reviewed, { symptom, description: describeSignature(valid) }, readings),
    matches: [...readings.keys()].filter((index) => readings[index].matches),
  };
}

/** Saves a signature and then logs its matches, or does neither. */
async function saveSignature(
  { folder, reviewed }: Engine,
  { symptom, signature }: SymptomSignature,
  log: () => void,
): Promise<void> {
  const saved = signatureFor(reviewed, symptom);
  if (saved && describeSignature(saved.signature) === describeSignature(signature)) return log();
  const isTaken = reviewed.settings.checks.some((check) => check.name === symptom);
  const name = saved?.name ?? (isTaken ? `${symptom} (signature)` : symptom);
  const check = { name, kind: 'signature', symptom: name === symptom ? undefined : symptom, ...signature };
  await keepingSettingsOnFailure(folder, () => saveCheck(folder, check, name).then(log));
}

/** Deletes a symptom's signature from the settings and withdraws its matches, or whichever of the two is left. */
async function removeSignature(
  { folder, reviewed, settings }: Engine,
  { symptom: typed }: { symptom: string },
): Promise<void> {
  const wanted = tidyName(typed).toLowerCase();
  const all = savedSignatures(reviewed);
  // `carial check` names a signature by its check.
  const saved = signatureFor(reviewed, wanted) ?? all.find(({ name }) => name.toLowerCase() === wanted);
  const logged = withEditsApplied(reviewed.state.standing, settings)
    .filter((entry) => entry.kind === 'signature')
    .filter(({ symptom }) => symptom.toLowerCase() === (saved?.symptom.toLowerCase() ?? wanted))
    .findLast(({ tried, matches }) => tried !== '' || matches.length > 0);
  if (!saved && !logged) {
    const names = all.map(({ symptom }) => `"${symptom}"`).join(', ');
    throw new InputError(`"${typed}" has no signature. ${names ? `These have one: ${names}` : 'No symptom has'}`);
  }
  const withdraw = (): void => {
    if (!logged) return;
    // Tried on nothing, it takes the place of the matches without claiming that the corpus is free of the symptom.
    const { symptom, description } = logged;
    reviewed.log.append([{ kind: 'signature', symptom, description, tried: '', matches: [] }]);
  };
  if (saved) await keepingSettingsOnFailure(folder, () => removeCheck(folder, saved.name).then(withdraw));
  else withdraw();
}

function signaturesSuggestedFor(engine: Engine, typed: string): Signature[] {
  const symptom = symptomNamed(engine.reviewed, typed);
  const chances = new Map<number, number>();
  for (const region of regionsOf(engine).filter(({ symptoms }) => symptoms.includes(symptom))) {
    for (const { index, chance } of region.likely) chances.set(index, (chances.get(index) ?? 0) + chance);
  }
  const screen = screenOf(engine.settings);
  const judged = judgedFor(engine.reviewed, symptom);
  // An output may repeat a password that only its input names.
  for (const [index, hasSymptom] of judged) {
    const { input, output } = engine.corpus.executions[index];
    if (hasSymptom) for (const side of [input, output]) screen.follow(side?.text(), 1);
  }
  return suggestSignatures(engine.corpus, { judged, chances, withoutSecrets: (text) => screen.blankText(text) });
}

export const signaturesApi = {
  signatures: ({ reviewed }: Engine): SymptomSignature[] => savedSignatures(reviewed),

  savedSignature: ({ reviewed }: Engine, { symptom }: { symptom: string }): SymptomSignature | undefined =>
    signatureFor(reviewed, symptom),

  /** With the defaults filled in. */
  validSignature: (_: Engine, given: Partial<Signature>): Signature => validate(signatureSchema, given),

  removeSignature,

  previewSignature: async (engine: Engine, params: SymptomSignature, task?: Task): Promise<SignaturePreview> =>
    (await tryOnCorpus(engine, params, task)).preview,

  /** Saves the signature as a check, and logs its matches in place of any that were logged before. */
  async applySignature(engine: Engine, params: SymptomSignature, task?: Task): Promise<SignaturePreview> {
    const { preview, matches } = await tryOnCorpus(engine, params, task);
    // Matching nothing would claim that the corpus is free of the symptom.
    if (preview.unreadable.length === engine.corpus.size && engine.corpus.size > 0) {
      throw new InputError(`the signature can read no execution: for the first, ${preview.unreadable[0].detail}`);
    }
    await saveSignature(engine, params, () => applySignature(engine.reviewed, { ...preview, matches }));
    return preview;
  },

  async suggestSignatures(
    engine: Engine,
    params: { symptom: string; most?: number },
    task?: Task,
  ): Promise<{ signature: Signature; preview: SignaturePreview }[]> {
    const symptom = symptomNamed(engine.reviewed, params.symptom);
    const suggestions = [];
    for (const signature of signaturesSuggestedFor(engine, symptom).slice(0, params.most)) {
      suggestions.push({ signature, preview: (await tryOnCorpus(engine, { symptom, signature }, task)).preview });
    }
    return suggestions;
  },
};
