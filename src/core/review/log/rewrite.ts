import { plural, regionKey, regionName } from '../../base/format';
import { defaultSeverity, severityNamed, worstSeverity, type Settings } from '../../settings/settings';
import { actionOf, type EntryOf, type LogEntry } from './entries';

export const withoutUndone = (entries: readonly LogEntry[]): LogEntry[] => {
  const undone = new Set(entries.flatMap((entry) => (entry.kind === 'undo' ? [entry.target] : [])));
  return entries.filter((entry) => entry.kind !== 'undo' && !undone.has(actionOf(entry)));
};

function renamed(entries: LogEntry[], { from, to, ids }: EntryOf<'rename'>): LogEntry[] {
  const only = ids && new Set(ids);
  const rename = (symptoms?: string[]): string[] | undefined =>
    symptoms && [...new Set(symptoms.map((name) => (name === from ? to : name)))];
  // An acceptance was given for the failures that a region had then: a merge must not extend it to others.
  const merges = entries.some((entry) =>
    entry.kind === 'signature' ? entry.symptom === to : entry.kind === 'verdict' && entry.symptoms?.includes(to),
  );
  return entries.flatMap((entry): LogEntry[] => {
    switch (entry.kind) {
      case 'verdict':
        return [!only || only.has(entry.id) ? { ...entry, symptoms: rename(entry.symptoms) } : entry];
      case 'signature': {
        if (entry.symptom !== from) return [entry];
        const moved = entry.matches.filter(({ id }) => !only || only.has(id));
        const kept = entry.matches.filter(({ id }) => only && !only.has(id));
        return [...(only ? [{ ...entry, matches: kept }] : []), { ...entry, symptom: to, matches: moved }];
      }
      case 'severity':
        return [entry.symptom === from && !only && !merges ? { ...entry, symptom: to } : entry];
      case 'accept':
        if (entry.symptoms?.includes(to) || (merges && !only && entry.symptoms?.includes(from))) return [];
        return [only ? entry : { ...entry, symptoms: rename(entry.symptoms) }];
      default:
        return [entry];
    }
  });
}

/** Each failure that shows the symptom becomes as severe as its worst symptom now is. */
function reweighed(entries: LogEntry[], change: EntryOf<'severity'>, settings: Settings): LogEntry[] {
  const lossOf = (entry: { severity?: string } & Pick<LogEntry, 'place'>): number =>
    severityNamed(settings, entry.severity ?? '', entry.place).loss;
  const remembered = new Map<string, number>();
  for (const entry of entries) {
    if (entry.kind === 'severity') remembered.set(entry.symptom, lossOf(entry));
    else if (entry.kind === 'verdict' && entry.verdict === 'fail' && entry.symptoms!.length === 1) {
      remembered.set(entry.symptoms![0], lossOf(entry));
    }
  }
  return entries.map((entry) => {
    if (entry.kind !== 'verdict' || entry.verdict !== 'fail' || !entry.symptoms!.includes(change.symptom)) return entry;
    if (change.upTo !== undefined && lossOf(entry) > lossOf({ severity: change.upTo })) return entry;
    // A symptom never seen alone accounts for whatever severity the changed one did not.
    const unexplained = lossOf(entry) > (remembered.get(change.symptom) ?? 0) ? lossOf(entry) : 0;
    const others = entry.symptoms!.filter((name) => name !== change.symptom);
    const worst = Math.max(lossOf(change), ...others.map((name) => remembered.get(name) ?? unexplained));
    return { ...entry, severity: settings.severities.find(({ loss }) => loss === worst)!.name };
  });
}

/** An acceptance that names no severity is of the worst that the region's failures had been found to be. */
function withSeverity(entries: LogEntry[], acceptance: EntryOf<'accept'>, settings: Settings): LogEntry {
  if (!acceptance.symptoms || acceptance.severity !== undefined) return acceptance;
  const key = regionKey(acceptance.symptoms.toSorted());
  const failures = entries.flatMap((entry) =>
    entry.kind === 'verdict' && entry.symptoms && regionKey(entry.symptoms.toSorted()) === key ? entry : [],
  );
  return { ...acceptance, severity: worstSeverity(settings, failures) ?? defaultSeverity(settings).name };
}

/** The entries as they would read had every later edit of a symptom been there from the start. */
export function withEditsApplied(standing: readonly LogEntry[], settings: Settings): LogEntry[] {
  let entries: LogEntry[] = [];
  for (const entry of standing) {
    if (entry.kind === 'rename') entries = renamed(entries, entry);
    if (entry.kind === 'severity') entries = reweighed(entries, entry, settings);
    if (entry.kind === 'signature') {
      entries = entries.filter((earlier) => earlier.kind !== 'signature' || earlier.symptom !== entry.symptom);
    }
    entries.push(entry.kind === 'accept' ? withSeverity(entries, entry, settings) : entry);
  }
  return entries;
}

/** The action that wrote an entry, in words. */
export function describeEntry(entry: LogEntry, all: readonly LogEntry[]): string {
  const count = all.filter((other) => actionOf(other) === actionOf(entry)).length;
  switch (entry.kind) {
    case 'verdict':
      return count > 1 ? `the verdicts on ${plural(count, 'execution')}` : `the ${entry.verdict} of ${entry.id}`;
    case 'rename':
      if (entry.ids) return `the split of "${entry.to}" from "${entry.from}"`;
      return count > 1 ? `the merge into "${entry.to}"` : `the change of "${entry.from}" to "${entry.to}"`;
    case 'severity':
      return `the severity of "${entry.symptom}"`;
    case 'signature':
      return `the matches of the signature of "${entry.symptom}"`;
    case 'accept':
      return `the ${entry.reason === undefined ? 'withdrawn ' : ''}acceptance of "${entry.cause ?? regionName(entry.symptoms ?? [])}"`;
    case 'undo':
      return 'an undo';
  }
}
