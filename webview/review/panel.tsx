import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { formatChance, plural } from '../../src/core/base/format';
import type { ContentView, ExecutionView, Prediction } from '../../src/protocol/types';
import { DiffViewer } from '../shared/content/diff-viewer';
import type { Pointers, TextOptions } from '../shared/content/row';
import { ContentViewer, describeContent } from '../shared/content/viewer';
import { QuietButton } from '../shared/controls';
import { Attempt, host } from './host';
import type { Panel } from './layout';

const MOST_BARS = 10;

function PredictionView({ prediction: { label, probabilities = {} } }: { prediction: Prediction }): VNode {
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

interface PanelProps {
  turn: number;
  panel: Panel;
  execution: ExecutionView;
  options: TextOptions;
  pointersOf: (content: ContentView) => Pointers;
}

export function titlesOf(panel: Panel): { title: string; content?: ContentView }[] {
  if (panel.kind === 'diff') return panel.sources;
  if (panel.kind === 'content') return [panel];
  return [{ title: panel.kind === 'rendering' ? panel.title : 'Prediction' }];
}

function Body({ turn, panel, execution, options, pointersOf }: PanelProps): VNode {
  switch (panel.kind) {
    case 'prediction':
      return <PredictionView prediction={execution.prediction!} />;
    case 'rendering':
      return <ContentViewer rendered label={panel.title} content={panel.content} />;
    case 'content': {
      const { title, content } = panel;
      return (
        <ContentViewer key={turn} label={title} content={content} pointers={pointersOf(content)} options={options} />
      );
    }
    case 'diff': {
      const [before, after] = panel.sources;
      return (
        <DiffViewer
          key={turn}
          label={`${before.title} and ${after.title.toLowerCase()}, compared`}
          contents={[before.content, after.content]}
          pointers={[pointersOf(before.content), pointersOf(after.content)]}
          options={options}
        />
      );
    }
  }
}

export function PanelView(props: PanelProps): VNode {
  const attempt = useContext(Attempt);
  const { opens } = props.panel;
  return (
    <div class="panel">
      <div class="panel-head">
        {titlesOf(props.panel).map(({ title, content }) => (
          <div>
            <h2>{title}</h2> <span class="muted">{content && describeContent(content)}</span>
          </div>
        ))}
        {opens && (
          <QuietButton
            icon="go-to-file"
            title={`Open the ${opens} in an editor`}
            onClick={() => void attempt(host.openInEditor(opens))}
          />
        )}
      </div>
      <Body {...props} />
    </div>
  );
}
