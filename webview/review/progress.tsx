import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { formatShare, plural } from '../../src/core/base/format';
import type { ReviewSnapshot } from '../../src/protocol/types';
import { Button, Estimate, QuietButton } from '../shared/controls';
import { useKeys } from '../shared/keys';
import { Attempt, host } from './host';

/** The budget and the estimate, in one line above the execution. */
export function Progress({ corpus, snapshot }: { corpus: string; snapshot: ReviewSnapshot }): VNode {
  const attempt = useContext(Attempt);
  const { budget, risk, accuracy, scope, split, strategy } = snapshot;
  return (
    <div class="progress">
      <span title={`Chosen by the strategy "${strategy}"`}>{scope ? `${corpus}: ${scope}` : corpus}</span>
      {split && <span title="You review only this part. Start Review With Options changes it.">Part {split}</span>}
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

export function Done({ snapshot }: { snapshot: ReviewSnapshot }): VNode {
  const attempt = useContext(Attempt);
  const { done, reviews, risk, accuracy, advice, limit, split } = snapshot;
  const symptoms = snapshot.symptoms.toSorted((a, b) => b.failures - a.failures);
  const canGoOn = done === 'budget';
  const more = (): void => void attempt(host.reviewMore('same'));
  const other = (): void => void attempt(host.reviewMore('ask'));
  const dashboard = (): void => void attempt(host.showDashboard());
  const report = (): void => void attempt(host.exportReport());
  // None of these is a key of the review, where the reviewer's fingers still are.
  useKeys({ c: canGoOn && more, b: canGoOn && other, g: dashboard, e: report });
  return (
    <div class="done">
      <div>
        <h1>{canGoOn ? 'The budget is spent' : `Nothing is left to review${split ? ` in part ${split}` : ''}`}</h1>
        <p>
          After {plural(reviews, 'review')} in this run, the risk is <Estimate value={risk} />
          {accuracy && (
            <>
              {' '}
              and the accuracy <Estimate value={accuracy} format={formatShare} />
            </>
          )}
          .
        </p>
        <p>{advice}</p>
        <div class="choices">
          {canGoOn && (
            <>
              <Button shortcut="C" onClick={more}>
                Review another {limit}
              </Button>
              <Button secondary shortcut="B" onClick={other}>
                Choose a budget
              </Button>
            </>
          )}
          <Button secondary shortcut="G" onClick={dashboard}>
            Dashboard
          </Button>
          <Button secondary shortcut="E" onClick={report}>
            Export a report
          </Button>
        </div>
        {symptoms.length > 0 && (
          <table>
            <thead>
              <tr>
                <th>Symptom</th>
                <th>Severity</th>
                <th>Failures found</th>
              </tr>
            </thead>
            <tbody>
              {symptoms.map(({ name, severity, failures }) => (
                <tr>
                  <td>{name}</td>
                  <td>{severity ?? 'not seen alone'}</td>
                  <td>{failures}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </div>
    </div>
  );
}
