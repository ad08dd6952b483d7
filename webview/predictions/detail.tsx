import type { VNode } from 'preact';
import { formatChance, formatNumber } from '../../src/core/base/format';
import { describeRowVerdict } from '../../src/protocol/predictions';
import type { PredictionRow } from '../../src/protocol/types';
import { ContentViewer } from '../shared/content/viewer';
import { useLoaded } from '../shared/loading';
import { describeProbabilities } from './columns';
import { host } from './host';

/** The row under the cursor in full, so that nothing is to be had only by hovering. */
export function Detail({ row }: { row: PredictionRow }): VNode {
  const { id, label, rivals, verdict, inferred, similarity, relevant, history } = row;
  const { value, problem } = useLoaded(() => host.execution(id), [id]);
  const execution = value?.id === id ? value : undefined;
  const facts = {
    Predicted: describeProbabilities(row) || label,
    Mark: verdict && describeRowVerdict(row),
    'If wrong, likely': !verdict && rivals.join(', '),
    Inferred: inferred && `from ${inferred.from}, with a ${formatChance(inferred.chance)} chance of being correct`,
    'Like training items': similarity && `mean cosine ${formatNumber(similarity.mean)}`,
    Relevant: relevant && (relevant.join(', ') || 'none'),
    History: history.join('; '),
  };
  return (
    <section class="detail" aria-label="Selected prediction">
      <div class="input">
        <h2>{id}</h2>
        {execution?.input ? (
          <ContentViewer key={id} label="Input" content={execution.input} />
        ) : (
          <p class="note">{problem ?? (execution && 'The corpus does not hold this input.')}</p>
        )}
      </div>
      <div class="facts" role="group" aria-label="Explanation" tabIndex={0}>
        <dl>
          {Object.entries(facts).map(
            ([name, fact]) =>
              fact && (
                <>
                  <dt class="muted">{name}</dt>
                  <dd>{fact}</dd>
                </>
              ),
          )}
        </dl>
      </div>
    </section>
  );
}
