import { render, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { formatShare } from '../../src/core/format';
import type { ConfusionCell, PredictionQuery, PredictionSummary } from '../../src/core/views/predictions';
import '../shared/base.css';
import { QuietButton } from '../shared/controls';
import { Estimate } from '../shared/estimate';
import { savedDraft, saveDraft, useChanges } from '../shared/host';
import { useLoaded } from '../shared/loading';
import { CoverageBar } from './coverage-bar';
import { host } from './host';
import { Waiting } from '../shared/waiting';
import { Matrix } from './matrix';
import './predictions.css';
import { Table } from './table';

/** Where the user is. It outlasts hiding the page. */
interface Place {
  query: PredictionQuery;
  cursor: number;
  showsMatrix: boolean;
}

const startingPlace = ({ changed }: PredictionSummary): Place => ({
  query: { sort: changed > 0 ? 'changed' : 'priority', edition: Date.now() },
  cursor: 0,
  showsMatrix: false,
});

function Predictions(props: {
  summary: PredictionSummary & { corpus: string };
  changes: number;
  onMarked: () => void;
}): VNode {
  const { summary } = props;
  const [place, setPlace] = useState(() => savedDraft<Place>() ?? startingPlace(summary));
  useEffect(() => saveDraft(place), [place]);
  const move = (changed: Partial<Place>): void => setPlace((current) => ({ ...current, ...changed }));
  const ask = (changed: Partial<PredictionQuery>): void =>
    move({ query: { ...place.query, ...changed, edition: Date.now() }, cursor: 0, showsMatrix: false });
  const openCell = ({ actual, predicted }: ConfusionCell): void =>
    ask({
      sort: 'mark',
      reverse: false,
      search: '',
      actual,
      predicted,
      only: actual === undefined ? 'fail' : undefined,
    });
  return (
    <main class="predictions">
      <header class="toolbar">
        <h1>{summary.corpus}</h1>
        <p>
          Accuracy <Estimate value={summary.accuracy} format={formatShare} />
        </p>
        <span class="count" />
        <QuietButton icon="export" onClick={() => void host.run('exportSubset')}>
          Export a subset
        </QuietButton>
        <QuietButton icon="tag" onClick={() => void host.run('importLabels')}>
          Import labels
        </QuietButton>
        <QuietButton icon="mortar-board" onClick={() => void host.run('exportTraining')}>
          Export true labels
        </QuietButton>
      </header>
      <div class="toolbar">
        <QuietButton icon="list-flat" pressed={!place.showsMatrix} onClick={() => move({ showsMatrix: false })}>
          Table
        </QuietButton>
        <QuietButton icon="table" pressed={place.showsMatrix} onClick={() => move({ showsMatrix: true })}>
          Confusion matrix
        </QuietButton>
        <CoverageBar coverage={summary.coverage} />
      </div>
      {place.showsMatrix ? (
        <Matrix summary={summary} onOpen={openCell} />
      ) : (
        <Table
          {...props}
          query={place.query}
          cursor={place.cursor}
          onQuery={ask}
          onCursor={(cursor) => move({ cursor })}
        />
      )}
    </main>
  );
}

function Page(): VNode {
  // A mark redraws the rows at once. The summary waits for the host's word, which comes when the marking pauses.
  const [marks, setMarks] = useState(0);
  const changes = useChanges();
  const { value: summary, problem } = useLoaded(() => host.summary(), [changes]);
  if (summary)
    return <Predictions summary={summary} changes={changes + marks} onMarked={() => setMarks((count) => count + 1)} />;
  return <Waiting doing="Weighing the predictions…" problem={problem} />;
}

render(<Page />, document.body);
