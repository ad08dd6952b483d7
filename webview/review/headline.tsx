import type { VNode } from 'preact';
import { formatCount, regionName } from '../../src/core/base/format';
import type { OfferView, VerdictView } from '../../src/protocol/types';
import { Icon } from '../shared/controls';

function StandingVerdict({ verdict, unsure, symptoms, severity, note, reviewer, machineChecked }: VerdictView): VNode {
  if (machineChecked) {
    return (
      <p class="standing">
        <Icon name="regex" /> Machine-checked, and read by nobody: {regionName(symptoms)}
      </p>
    );
  }
  const details = [unsure && 'unsure', severity, `by ${reviewer}`].filter(Boolean).join(', ');
  return (
    <p class="standing">
      <b class={verdict}>
        <Icon name={verdict === 'pass' ? 'pass-filled' : 'error'} /> {verdict === 'pass' ? 'Passed' : 'Failed'}
        {symptoms.length > 0 && `: ${regionName(symptoms)}`}
      </b>{' '}
      ({details}){note && <q>{note}</q>}{' '}
      <span class="muted">Answer again to change your mind, or skip to keep it.</span>
    </p>
  );
}

/** Which execution this is, why it came, and what is already known or expected of it. */
export function Headline(props: { offer: OfferView; why?: string; verdict?: VerdictView }): VNode {
  const { offer, why, verdict } = props;
  const { id, count, crash } = offer.execution;
  return (
    <div class="headline">
      <div aria-live="polite">
        <h1>{id}</h1>
        {count > 1 && (
          <span class="copies" title="They have the same input and output, so one verdict covers them all">
            stands for {formatCount(count)} executions
          </span>
        )}
        <span class={crash ? 'fail' : ''}>{crash ? `Crashed: ${crash.cause}` : why}</span>
      </div>
      {verdict && <StandingVerdict {...verdict} />}
      {!verdict && offer.expectedSymptoms && offer.expectedSymptoms.length > 0 && (
        <p class="standing estimated">≈ Expected, not confirmed: {regionName(offer.expectedSymptoms)}</p>
      )}
    </div>
  );
}
