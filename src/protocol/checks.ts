import { formatCount, plural } from '../core/base/format';
import { violationLines, type CheckResult } from '../core/checks/result';
import type { Sighting, SignaturePreview } from '../core/checks/signatures';

export { detailsOf } from '../core/checks/behaviour-outcome';
export { groupViolations } from '../core/checks/result';
export { describeSignature } from '../core/checks/signatures';

const LISTED_IN_A_GROUP = 3;

/** A result for a terminal. */
export function resultLines(result: CheckResult): string[] {
  const { status, name, description, summary, notes = [] } = result;
  const lines = [description, summary, ...notes, ...violationLines(result, LISTED_IN_A_GROUP)];
  return [`${status.toUpperCase()}  ${name}`, ...lines.map((line) => `  ${line}`)];
}

export function summarisePreview(preview: SignaturePreview): string {
  const { matched, executions, agreeing, missed, wronglyMatched, unreadable } = preview;
  return (
    `Matches ${formatCount(matched)} of ${plural(executions, 'execution')}: ` +
    `${agreeing} of ${plural(agreeing + missed.length, 'confirmed failure')}, ` +
    `${wronglyMatched.length} against a verdict.` +
    (unreadable.length > 0 ? ` ${formatCount(unreadable.length)} could not be read.` : '')
  );
}

/** The preview's lists, disagreements first. */
export const previewSections = (preview: SignaturePreview): { title: string; sightings: Sighting[] }[] =>
  [
    { title: 'Matched, but reviewed without this symptom', sightings: preview.wronglyMatched },
    { title: 'Confirmed with this symptom, but not matched', sightings: preview.missed },
    { title: 'Could not be read', sightings: preview.unreadable },
    { title: 'Matches', sightings: preview.matches },
  ].filter(({ sightings }) => sightings.length > 0);
