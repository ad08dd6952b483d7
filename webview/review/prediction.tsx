import type { VNode } from 'preact';
import { formatChance } from '../../src/core/classifier/format-chance';
import type { Prediction } from '../../src/core/corpus/record';
import { plural } from '../../src/core/format';

const MOST_BARS = 10;

export function PredictionView({ prediction: { label, probabilities = {} } }: { prediction: Prediction }): VNode {
  const ranked = Object.entries(probabilities).sort(([, a], [, b]) => b - a);
  return (
    <div class="scroller prediction" role="group" aria-label="Prediction" tabIndex={0}>
      <p class="predicted">{label}</p>
      {ranked.length > 0 && (
        <table aria-label="Probabilities">
          <tbody>
            {ranked.slice(0, MOST_BARS).map(([name, chance]) => (
              <tr class={name === label ? 'chosen' : ''}>
                <th scope="row">{name}</th>
                <td class="chance">{formatChance(chance)}</td>
                <td class="track">
                  <div style={{ width: `${100 * chance}%` }} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {ranked.length > MOST_BARS && <p class="muted">and {plural(ranked.length - MOST_BARS, 'less likely label')}</p>}
    </div>
  );
}
