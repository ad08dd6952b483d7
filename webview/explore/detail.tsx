import type { VNode } from 'preact';
import { ContentViewer } from '../shared/content/viewer';
import { QuietButton } from '../shared/controls';
import { useLoaded } from '../shared/loading';
import { host } from './host';

export function Detail({ id, onClose }: { id: string; onClose: () => void }): VNode {
  const { value, problem } = useLoaded(() => host.execution(id), [id]);
  const { input, output, prediction } = value?.id === id ? value : {};
  return (
    <section class="detail" aria-label="Opened execution">
      <div class="controls">
        <h2>
          {id} {prediction && <span class="muted">predicted as {prediction.label}</span>}
        </h2>
        <QuietButton icon="eye" onClick={() => void host.review(id)}>
          Review
        </QuietButton>
        <QuietButton icon="close" title="Close" onClick={onClose} />
      </div>
      {problem && <p class="alert">{problem}</p>}
      <div class="sides">
        {Object.entries({ Input: input, Output: output }).map(
          ([label, content]) =>
            content && (
              <div>
                <ContentViewer key={id} label={label} content={content} />
              </div>
            ),
        )}
      </div>
    </section>
  );
}
