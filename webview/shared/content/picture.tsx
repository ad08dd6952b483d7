import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Way } from './viewer';

const LONGEST_SVG = 2_000_000;

/** An image that is tiny, as a classifier's inputs often are, is enlarged with its pixels kept sharp. */
function Picture({ label, source }: { label: string; source: string }): VNode {
  const [state, setState] = useState<'tiny' | 'usual' | 'broken'>('usual');
  return (
    <div class="scroller picture" role="group" aria-label={label} tabIndex={0}>
      {state === 'broken' ? (
        <p class="fail">It is not a valid image.</p>
      ) : (
        <img
          class={state}
          src={source}
          alt={label}
          onLoad={({ currentTarget }) => currentTarget.naturalWidth < 100 && setState('tiny')}
          onError={() => setState('broken')}
        />
      )}
    </div>
  );
}

export const image: Way<'image'> = {
  kind: 'image',
  View: ({ label, content }) => <Picture label={label} source={`data:${content.mediaType};base64,${content.base64}`} />,
};

/** As an image, SVG runs and loads nothing. */
export const svg: Way<'text'> = {
  kind: 'text',
  isRendering: true,
  suits: ({ text, language }) =>
    language === 'svg' || /^\s*(?:<[?!][^>]*>\s*)*<svg\s[^>]*xmlns=/.test(text.slice(0, 2000)),
  View: ({ label, content: { text } }) =>
    text.length > LONGEST_SVG ? (
      <p class="note">It is too large to render.</p>
    ) : (
      <Picture key={text} label={label} source={`data:image/svg+xml,${encodeURIComponent(text)}`} />
    ),
};
