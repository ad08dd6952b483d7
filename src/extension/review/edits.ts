import { InputError } from '../../core/base/errors';
import { formatCount, formatShare, plural, regionName } from '../../core/base/format';
import { describeSaved } from '../../protocol/review';
import type { App } from '../app/app';
import { tell } from '../app/dialogs';
import type { OpenCorpus } from '../app/open-corpus';
import { MOST_OFFERED, pickCorpus, pickCrashGroup, pickRegion, type Subject, type Target } from '../app/pick';
import { askMany, askSeverity, askSymptom, askText, symptomItem } from './ask';

/** Shows the change everywhere, and says how to take it back. */
export function edited(corpus: OpenCorpus, message: string): void {
  corpus.changed();
  tell(`${message} "CARIAL: Undo Last Action" takes it back.`);
}

async function rename(app: App, target: Target): Promise<void> {
  const { corpus, symptom } = await askSymptom(app, target, 'Rename a symptom');
  const to = await askText(`Rename "${symptom.name}"`, 'Type its new name', symptom.name);
  if (to === symptom.name) return;
  await corpus.engine.call('renameSymptoms', { symptoms: [symptom.name], to });
  edited(corpus, `Renamed it to "${to}".`);
}

async function merge(app: App, target: Target): Promise<void> {
  const corpus = await pickCorpus(app, target);
  await corpus.overview();
  const known = (await corpus.engine.call('symptoms')).symptoms;
  if (known.length < 2) throw new InputError(`${corpus.name} has no two symptoms to merge`);
  const symptoms = await askMany(known.map(symptomItem), 'Merge symptoms', 2);
  const to = await askText('Merge symptoms', 'Type the name that they all get', symptoms[0]);
  await corpus.engine.call('renameSymptoms', { symptoms, to });
  edited(corpus, `Merged ${plural(symptoms.length, 'symptom')} into "${to}".`);
}

async function split(app: App, target: Target): Promise<void> {
  const { corpus, symptom } = await askSymptom(app, target, 'Split a symptom');
  const failures = await corpus.engine.call('failuresWith', { symptom: symptom.name });
  const ids = await askMany(
    failures.map((label) => ({ label })),
    `The failures to move out of "${symptom.name}"`,
  );
  const to = await askText(`Split "${symptom.name}"`, 'Type the symptom that they get instead');
  await corpus.engine.call('splitSymptom', { symptom: symptom.name, to, ids });
  edited(corpus, `Moved ${plural(ids.length, 'failure')} to "${to}".`);
}

async function changeSeverity(app: App, target: Target): Promise<void> {
  const { corpus, symptom } = await askSymptom(app, target, 'Change a severity');
  const severity = await askSeverity(corpus, `The severity of "${symptom.name}"`, symptom.severity);
  await corpus.engine.call('setSeverity', { symptom: symptom.name, severity });
  edited(corpus, `"${symptom.name}" is now ${severity}.`);
}

/** The rows that are selected, or else a choice among a region's members. */
async function executionsToJudge(
  app: App,
  target: Target,
  selected: Subject[] = [],
): Promise<{ corpus: OpenCorpus; ids: string[] }> {
  if (target && 'id' in target && target.id !== undefined) {
    const rows = selected.includes(target) ? selected : [target];
    return {
      corpus: target.corpus,
      ids: rows.flatMap(({ corpus, id }) => (corpus === target.corpus && id !== undefined ? [id] : [])),
    };
  }
  const { corpus, region } = await pickRegion(app, target);
  const { confirmed, machineChecked, changed, likely } = await corpus.engine.call('regionMembers', {
    symptoms: region.symptoms,
  });
  const lists = [
    likely.map(({ id, chance }) => ({ label: id, description: `estimated, ${formatShare(chance)} likely` })),
    changed.map((label) => ({ label, description: 'changed' })),
    machineChecked.map((label) => ({ label, description: 'machine-checked' })),
    confirmed.map((label) => ({ label, description: 'confirmed' })),
  ];
  const isCut = lists.some(({ length }) => length > MOST_OFFERED);
  const cut = isCut ? ` (the cheapest ${formatCount(MOST_OFFERED)} of each kind)` : '';
  const items = lists.flatMap((list) => list.slice(0, MOST_OFFERED));
  return { corpus, ids: await askMany(items, `The executions to judge in "${regionName(region.symptoms)}"${cut}`) };
}

async function judge(app: App, target: Target, selected?: Subject[]): Promise<void> {
  const { corpus, ids } = await executionsToJudge(app, target, selected);
  const { askVerdict } = await import('./failure-form');
  await corpus.engine.call('judge', { ids, answer: await askVerdict(corpus, ids) });
  edited(corpus, describeSaved(ids.length));
}

async function setAccepted(app: App, target: Target, what: 'region' | 'crash group', accepted: boolean): Promise<void> {
  const picked = what === 'region' ? await pickRegion(app, target) : await pickCrashGroup(app, target);
  const subject = 'region' in picked ? { symptoms: picked.region.symptoms } : { cause: picked.crashGroup.cause };
  const reason = accepted
    ? await askText(`Accept this ${what}`, 'Say why. It stays in reports and leaves the gate')
    : undefined;
  await picked.corpus.engine.call('accept', { ...subject, reason });
  edited(picked.corpus, accepted ? `Accepted the ${what}.` : `The ${what} is no longer accepted.`);
}

async function undo(app: App, target: Target): Promise<void> {
  const corpus = await pickCorpus(app, target);
  await corpus.overview();
  const { what, id } = await corpus.engine.call('undo');
  corpus.undone = id;
  corpus.changed();
  tell(`Took back ${what}.`);
}

export function edits(app: App): void {
  app.command('carial.renameSymptom', (target: Target) => rename(app, target));
  app.command('carial.mergeSymptoms', (target: Target) => merge(app, target));
  app.command('carial.splitSymptom', (target: Target) => split(app, target));
  app.command('carial.changeSeverity', (target: Target) => changeSeverity(app, target));
  app.command('carial.judgeExecutions', (target: Target, selected?: Subject[]) => judge(app, target, selected));
  app.command('carial.acceptRegion', (target: Target) => setAccepted(app, target, 'region', true));
  app.command('carial.reopenRegion', (target: Target) => setAccepted(app, target, 'region', false));
  app.command('carial.acceptCrashGroup', (target: Target) => setAccepted(app, target, 'crash group', true));
  app.command('carial.reopenCrashGroup', (target: Target) => setAccepted(app, target, 'crash group', false));
  app.command('carial.undo', (target: Target) => undo(app, target));
}
