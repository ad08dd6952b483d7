import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { formatShare } from '../../src/core/format';
import type { ReviewSnapshot } from '../../src/core/views/review';
import { QuietButton } from '../shared/controls';
import { Estimate } from '../shared/estimate';
import { Attempt } from './attempt';
import { host } from './host';

/** The budget and the estimate, in one line above the execution. */
export function Progress({ corpus, snapshot }: { corpus: string; snapshot: ReviewSnapshot }): VNode {
  const attempt = useContext(Attempt);
  const { budget, risk, accuracy, scope, strategy } = snapshot;
  return (
    <div class="progress">
      <span title={`Chosen by the strategy "${strategy}"`}>{scope ? `${corpus}: ${scope}` : corpus}</span>
      <span class="budget">
        <progress aria-label="Budget spent" aria-valuetext={budget.spent} value={budget.spentShare} />
        <span title={`${budget.spent}; ${budget.left}`}>
          {budget.spent} <span class="muted">· {budget.left}</span>
        </span>
      </span>
      {accuracy && (
        <span>
          Accuracy <Estimate value={accuracy} format={formatShare} />
        </span>
      )}
      <span>
        <span title="Expected loss per execution">Risk</span> <Estimate value={risk} />
      </span>
      <QuietButton icon="graph" title="Show dashboard" onClick={() => void attempt(host.showDashboard())} />
    </div>
  );
}
