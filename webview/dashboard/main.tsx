import { render, type VNode } from 'preact';
import { formatCount, formatShare, NO_ESTIMATE, plural } from '../../src/core/base/format';
import type { DashboardOverview } from '../../src/protocol/dashboard';
import { Button, Estimate } from '../shared/controls';
import { useChanges } from '../shared/host';
import { Pending, useLoaded } from '../shared/loading';
import { Clusters } from './clusters';
import { History } from './history';
import { host } from './host';
import { Regions } from './regions';
import '../shared/base.css';
import './dashboard.css';

function Figures({ overview }: { overview: DashboardOverview }): VNode {
  const { risk, accuracy, reviewed, executions, crashed, unvouched, reviewedCostShare, strategy } = overview;
  return (
    <dl class="figures">
      <div>
        <dt>Risk, with its 90% interval</dt>
        <dd>{crashed < executions ? <Estimate value={risk} /> : NO_ESTIMATE}</dd>
        <dd class="muted">expected loss per execution, by the strategy “{strategy}”</dd>
      </div>
      {accuracy && (
        <div>
          <dt>Accuracy</dt>
          <dd>
            <Estimate value={accuracy} format={formatShare} />
          </dd>
        </div>
      )}
      <div>
        <dt>Reviewed</dt>
        <dd>
          <b>{formatCount(reviewed)}</b> of {plural(executions - crashed, 'execution')}
        </dd>
        <dd class="muted">{formatShare(reviewedCostShare)} of the review cost</dd>
      </div>
      {unvouched > 0 && (
        <div>
          <dt>Changed or new</dt>
          <dd>
            <b>{formatCount(unvouched)}</b>
          </dd>
          <dd class="muted">may fail, until a review has sampled them</dd>
        </div>
      )}
      {crashed > 0 && (
        <div>
          <dt>Crashed</dt>
          <dd>
            <b>{formatCount(crashed)}</b>
          </dd>
          <dd class="muted">listed apart, and fail the gate</dd>
        </div>
      )}
    </dl>
  );
}

function Dashboard(): VNode {
  const changes = useChanges();
  const loaded = useLoaded(() => host.overview(), [changes]);
  const overview = loaded.value;
  return (
    <main class="dashboard">
      <div class="title">
        <h1>{overview?.corpus ?? 'Dashboard'}</h1>
        <Button onClick={() => void host.startReview()}>Review</Button>
        <Button secondary onClick={() => void host.exportReport()}>
          Export a report
        </Button>
      </div>
      {overview ? (
        <>
          <Figures overview={overview} />
          <div class="cards">
            <Regions regions={overview.regions} />
            <History overview={overview} />
          </div>
          <Clusters overview={overview} />
        </>
      ) : (
        <Pending loaded={loaded} doing="Reading the corpus" />
      )}
    </main>
  );
}

render(<Dashboard />, document.body);
