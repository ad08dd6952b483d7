import { render, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { formatCount, formatShare } from '../../src/core/base/format';
import type { ConfusionCell, VerdictCoverage, PredictionQuery, PredictionSummary } from '../../src/protocol/types';
import type { PageSummary } from '../../src/protocol/predictions';
import { Estimate, QuietButton, Waiting } from '../shared/controls';
import { savedDraft, saveDraft, useChanges } from '../shared/host';
import { useLoaded } from '../shared/loading';
import { host } from './host';
import { Matrix } from './matrix';
import { Table, type Cursor } from './table';
import '../shared/base.css';
import './predictions.css';

/** Verdicts are solid, and inferred marks are hatched. */
function CoverageBar({ coverage }: { coverage: VerdictCoverage }): VNode {
  const { total, pass, fail, inferredPass, inferredFail } = coverage;
  const parts = [
    { count: pass, style: 'pass', words: 'right' },
    { count: inferredPass, style: 'pass estimated', words: 'inferred right' },
    { count: fail, style: 'fail', words: 'wrong' },
    { count: inferredFail, style: 'fail estimated', words: 'inferred wrong' },
  ];
  const covered = formatShare((pass + fail + inferredPass + inferredFail) / total);
  return (
    <section class="coverage" aria-label="Coverage">
      <div class="track" role="img" aria-label={`${covered} of the predictions are covered`}>
        {parts.map(
          ({ count, style }) =>
            count > 0 && <span class={`swatch ${style}`} style={{ width: `${(100 * count) / total}%` }} />,
        )}
      </div>
      <p>
        <span title="An inferred mark counts only as much as its chance of being right">
          {covered} of {formatCount(total)} covered
        </span>
        {parts.map(({ count, style, words }) => (
          <span class={style.includes('estimated') ? 'estimated' : ''}>
            <span class={`swatch ${style}`} /> {style.includes('estimated') && '≈ '}
            {formatCount(count)} {words}
          </span>
        ))}
      </p>
    </section>
  );
}

/** Where the user is. It outlasts hiding the page. */
interface Place extends Cursor {
  query: PredictionQuery;
  showsMatrix: boolean;
}

const startingPlace = ({ changed }: PredictionSummary): Place => ({
  query: { sort: changed > 0 ? 'changed' : 'priority', edition: Date.now() },
  cursor: 0,
  showsMatrix: false,
});

function Predictions(props: { summary: PageSummary; changes: number; onMarked: () => void }): VNode {
  const { summary } = props;
  const [place, setPlace] = useState(() => savedDraft<Place>() ?? startingPlace(summary));
  useEffect(() => saveDraft(place), [place]);
  const move = (changed: Partial<Place>): void => setPlace((current) => ({ ...current, ...changed }));
  useEffect(() => void (summary.undone !== undefined && move({ id: summary.undone })), [summary]);
  function ask(changed: Partial<PredictionQuery>): void {
    // Other filters make another list, which starts at its top.
    const isSort = Object.keys(changed).every((key) => key === 'sort' || key === 'reverse');
    const query = { ...place.query, ...changed, edition: Date.now() };
    move({ query, showsMatrix: false, ...(isSort && place.id !== undefined ? {} : { cursor: 0, id: undefined }) });
  }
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
        <Table {...props} {...place} onQuery={ask} onCursor={move} />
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
