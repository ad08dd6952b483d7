import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { formatShare, plural } from '../../src/core/format';
import type { ReviewSnapshot } from '../../src/core/views/review';
import { Button } from '../shared/controls';
import { Estimate } from '../shared/estimate';
import { useKeys } from '../shared/keys';
import { Attempt } from './attempt';
import { host } from './host';

export function Done({ snapshot, budget }: { snapshot: ReviewSnapshot; budget?: string }): VNode {
  const attempt = useContext(Attempt);
  const { done, reviews, risk, accuracy, advice } = snapshot;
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
        <h1>{canGoOn ? 'The budget is spent' : 'Nothing is left to review'}</h1>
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
                Review another {budget}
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
