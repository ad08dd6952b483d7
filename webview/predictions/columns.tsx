import type { ComponentChildren, VNode } from 'preact';
import { formatChance, formatShare } from '../../src/core/base/format';
import { describeRowVerdict } from '../../src/protocol/predictions';
import type { PredictionQuery, PredictionRow, PredictionSummary } from '../../src/protocol/types';
import { Icon } from '../shared/controls';

export interface Column {
  title: string;
  help?: string;
  width: string;
  sort?: PredictionQuery['sort'];
  cell(row: PredictionRow): ComponentChildren;
}

export const describeProbabilities = ({ probabilities = [] }: PredictionRow): string =>
  probabilities.map(([label, probability]) => `${label} ${formatChance(probability)}`).join(', ');

/** The predicted label's slice is solid. The more even the slices, the less sure the model is. */
function Pie({ row }: { row: PredictionRow }): VNode {
  let end = 0;
  const slices = row.probabilities!.map(([label, probability], rank) => {
    const colour =
      label === row.label ? 'var(--accent)' : `color-mix(in srgb, var(--notice) ${100 - 20 * rank}%, transparent)`;
    return `${colour} 0 ${(end += 100 * probability)}%`;
  });
  return <span class="pie" style={{ background: `conic-gradient(${slices.join()}, transparent 0)` }} />;
}

const Level = ({ style, share }: { style: string; share: number }): VNode => (
  <span class={style} style={{ '--level': `${100 * share}%` }} />
);

function Mark({ row }: { row: PredictionRow }): VNode | null {
  const { verdict, inferred } = row;
  const mark = verdict ?? inferred;
  if (!mark) return null;
  const shape = mark.verdict === 'pass' ? 'check' : 'close';
  return inferred ? (
    <span
      class="estimated muted"
      title={`Inferred from ${inferred.from}, with a ${formatChance(inferred.chance)} chance of being correct`}
    >
      ≈ {describeRowVerdict(row)}
    </span>
  ) : (
    <span class={`mark ${mark.verdict}`} title={describeRowVerdict(row)}>
      <Icon name={verdict!.unsure ? 'question' : shape} /> {describeRowVerdict(row)}
    </span>
  );
}

export function columnsFor({ explains }: PredictionSummary): Column[] {
  const columns: (Column | false | undefined)[] = [
    {
      title: 'Priority',
      help: 'The estimated chance that it is wrong',
      width: '88px',
      sort: 'priority',
      cell: ({ failureChance }) =>
        failureChance !== undefined && (
          <span class="estimated">
            <Level style="priority" share={failureChance} /> ≈ {Math.min(99, Math.round(100 * failureChance))}%
          </span>
        ),
    },
    {
      title: 'Id',
      width: 'minmax(88px, 0.8fr)',
      sort: 'id',
      cell: ({ id, count }) => (count > 1 ? `${id} ×${count}` : id),
    },
    { title: 'Input', width: 'minmax(120px, 4fr)', cell: ({ preview }) => preview },
    {
      title: 'Predicted',
      width: 'minmax(84px, 1fr)',
      sort: 'label',
      cell: ({ label }) => <span title={label}>{label}</span>,
    },
    { title: 'Mark', width: 'minmax(140px, 1.3fr)', sort: 'mark', cell: (row) => <Mark row={row} /> },
    explains.confidence && {
      title: 'Confidence',
      help: 'The model’s probability for its label',
      width: '100px',
      sort: 'confidence',
      cell: (row) =>
        row.confidence !== undefined && (
          <span title={describeProbabilities(row)}>
            <Pie row={row} /> {formatChance(row.confidence)}
          </span>
        ),
    },
    explains.similarity && {
      title: 'Unusual',
      help: 'The share of inputs that are more like the training items than this one is',
      width: '80px',
      sort: 'similarity',
      cell: ({ similarity }) => (
        <>
          <Level style="bowl" share={similarity!.unusual} /> {formatShare(Math.round(100 * similarity!.unusual) / 100)}
        </>
      ),
    },
    explains.relevant && {
      title: 'Relevant',
      help: `How many it has of the ${explains.relevant.count} ${explains.relevant.kind} that best tell the labels apart`,
      width: '84px',
      sort: 'relevant',
      cell: ({ relevant }) => (
        <span title={relevant!.join(', ')}>
          {relevant!.length} of {explains.relevant!.count}
        </span>
      ),
    },
    {
      title: 'History',
      help: 'Earlier models’ predictions, and earlier verdicts',
      width: 'minmax(76px, 1fr)',
      sort: 'changed',
      cell: ({ history }) => <span title={history.join('\n')}>{history.join('; ')}</span>,
    },
  ];
  return columns.filter((column) => typeof column === 'object');
}
