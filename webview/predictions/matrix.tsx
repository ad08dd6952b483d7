import type { VNode } from 'preact';
import { sum } from '../../src/core/base/collections';
import { confusionSymptom, formatCount, formatShare, plural } from '../../src/core/base/format';
import { confusionMatrix } from '../../src/protocol/predictions';
import type { ConfusionCell, PredictionSummary } from '../../src/protocol/types';
import { Estimate } from '../shared/controls';

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };

/**
 * The matrix is one stop for Tab. Up and down keep to a column. Left and right go on into the next row, since a cell
 * can be alone in both its row and its column.
 */
function moveFocus(event: KeyboardEvent): void {
  const { key, target, currentTarget } = event;
  if (!(key in STEPS)) return;
  event.preventDefault();
  const columnOf = (button: Element): number => button.closest('td')!.cellIndex;
  const from = target as HTMLButtonElement;
  const cells = [...(currentTarget as Element).querySelectorAll('button')].filter(
    (cell) => key === 'ArrowLeft' || key === 'ArrowRight' || columnOf(cell) === columnOf(from),
  );
  cells[cells.indexOf(from) + STEPS[key]]?.focus();
}

function Cell(props: { cell: ConfusionCell; rowTotal: number; isFirst: boolean; onClick: () => void }): VNode {
  const { actual, predicted, confirmed, estimated } = props.cell;
  const isRight = actual === predicted;
  const name = isRight ? `${predicted} predicted rightly` : confusionSymptom(actual, predicted);
  const description = `${name}: ${formatCount(confirmed)} confirmed, about ${formatCount(estimated)} in all`;
  const tint = 30 * Math.sqrt(estimated / props.rowTotal);
  return (
    <button
      type="button"
      tabIndex={props.isFirst ? 0 : -1}
      title={description}
      style={{ background: `color-mix(in srgb, var(${isRight ? '--pass' : '--fail'}) ${tint}%, transparent)` }}
      onClick={props.onClick}
    >
      <span class="visually-hidden">{description}</span>
      <b aria-hidden="true">{confirmed > 0 && formatCount(confirmed)}</b>
      <span class="estimated" aria-hidden="true">
        {Math.round(estimated) > confirmed && `≈${formatCount(estimated)}`}
      </span>
    </button>
  );
}

export function Matrix({
  summary,
  onOpen,
}: {
  summary: PredictionSummary;
  onOpen: (cell: ConfusionCell) => void;
}): VNode {
  const { predicted, rows, hidden } = confusionMatrix(summary.labels, summary.confusions);
  const accuracies = new Map(summary.classAccuracy.map(({ label, accuracy }) => [label, accuracy]));
  const first = rows.flatMap(({ cells }) => cells).find(Boolean);
  return (
    <div class="matrix">
      <p class="muted">
        Each cell has its <b>confirmed</b> predictions above an <span class="estimated">≈ estimate</span> of them all.
        Choose one to list them. {hidden > 0 && `Left out as the least confused: ${plural(hidden, 'label')}.`}
      </p>
      <table aria-label="Confusion matrix" onKeyDown={moveFocus}>
        <thead>
          <tr>
            <th scope="col" class="muted">
              True ↓ Predicted →
            </th>
            {predicted.map((label) => (
              <th scope="col">
                <span class="upright">{label}</span>
              </th>
            ))}
            <th scope="col" class="accuracy">
              Accuracy
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ actual, cells }) => {
            const accuracy = accuracies.get(actual ?? '');
            const rowTotal = sum(cells.map((cell) => cell?.estimated ?? 0));
            return (
              <tr>
                <th scope="row">{actual ?? 'not given'}</th>
                {cells.map((cell) => (
                  <td class="cell">
                    {cell && (
                      <Cell cell={cell} rowTotal={rowTotal} isFirst={cell === first} onClick={() => onOpen(cell)} />
                    )}
                  </td>
                ))}
                <td class="accuracy">{accuracy && <Estimate value={accuracy} format={formatShare} />}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
