import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { formatCount } from '../../../src/core/base/format';
import type { ContentView } from '../../../src/protocol/types';
import { useTheme, type Theme } from '../theme';
import type { TextContent } from './row';

const LONGEST_HTML = 100_000;
const LONGEST_SVG = 2_000_000;

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const EMPTY_PAGE = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
/** The policy does not cover all that these can start, such as a connection made ahead of need. */
const CONNECTING = 'link, meta, base, script, iframe, frame, object, embed';
const LOADING = /^(src|srcset|poster|background)$/;
const ADDRESS_IN_STYLE = /@import[^;]*;?|url\((?!\s*["']?(?:data:|#))[^)]*\)?/gi;

const isSvg = ({ text, language }: TextContent): boolean =>
  language === 'svg' || /^\s*(?:<[?!][^>]*>\s*)*<svg\s[^>]*xmlns=/.test(text.slice(0, 2000));

export const canRender = (content?: ContentView): content is TextContent =>
  content?.kind === 'text' && (content.language === 'html' || isSvg(content));

/** An image that is tiny, as a classifier's inputs often are, is enlarged with its pixels kept sharp. */
export function Picture({ label, source }: { label: string; source: string }): VNode {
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

/** The policy would refuse these anyway. Without them, nothing is even asked for. */
function dropAddresses(parsed: Document): void {
  const inStyle = (css: string): string => css.replace(ADDRESS_IN_STYLE, (found) => (found[0] === '@' ? '' : 'none'));
  for (const element of parsed.querySelectorAll('*')) {
    if (element.localName === 'style') element.textContent = inStyle(element.textContent ?? '');
    for (const attribute of [...element.attributes]) {
      const loads = LOADING.test(attribute.name) || (attribute.localName === 'href' && element.localName !== 'a');
      if (loads && !/^\s*(data:|#)/i.test(attribute.value)) element.removeAttributeNode(attribute);
      else if (attribute.name === 'style') attribute.value = inStyle(attribute.value);
    }
  }
}

function fill(page: Document, html: string, theme: Theme): void {
  const parsed = new DOMParser().parseFromString(html, 'text/html');
  for (const element of parsed.querySelectorAll(CONNECTING)) element.remove();
  dropAddresses(parsed);
  for (const element of parsed.querySelectorAll('details')) element.open = true;
  // A page that sets colours of its own expects a browser's white behind them.
  const ownColours = /<style|color\s*[:=]|background\s*:/i.test(html);
  const colours = ownColours
    ? 'html { color: black; background: white }'
    : `html { color: ${theme.text}; background: ${theme.background} } :any-link { color: ${theme.accent} }`;
  const style = page.createElement('style');
  style.textContent = `${colours} html { font: 14px/1.45 ${theme.font}; overflow: hidden } body { margin: 8px 12px }
    pre { white-space: pre-wrap } td, th { border: 1px solid #8886; padding: 2px 6px } table { border-collapse: collapse }`;
  page.documentElement.replaceChildren(parsed.head, parsed.body);
  page.head.prepend(style);
}

/**
 * The frame may run no script, and its policy lets it load nothing. It is inert, so no link or form in it can be
 * followed and it never takes the keys: the box around it does the scrolling.
 */
function HtmlRendering({ label, html }: { label: string; html: string }): VNode {
  const frame = useRef<HTMLIFrameElement>(null);
  const [page, setPage] = useState<Document>();
  const theme = useTheme();
  useEffect(() => {
    if (!page) return;
    fill(page, html.slice(0, LONGEST_HTML), theme);
    const { style, parentElement } = frame.current!;
    parentElement!.scrollTo(0, 0);
    const fit = new ResizeObserver(() => {
      style.width = style.height = '';
      style.width = `${page.documentElement.scrollWidth}px`;
      style.height = `${page.documentElement.scrollHeight}px`;
    });
    fit.observe(parentElement!, { box: 'border-box' });
    return () => fit.disconnect();
  }, [page, html, theme]);
  return (
    <div class="scroller rendering" role="group" aria-label={label} tabIndex={0}>
      {html.length > LONGEST_HTML && <p class="note">The first {formatCount(LONGEST_HTML)} characters are rendered.</p>}
      <iframe
        ref={frame}
        title={label}
        inert
        sandbox="allow-same-origin"
        srcdoc={EMPTY_PAGE}
        onLoad={({ currentTarget }) => setPage(currentTarget.contentDocument!)}
      />
    </div>
  );
}

/** Shows HTML or SVG as a browser would. As an image, SVG runs and loads nothing. */
export function Rendering({ label, content }: { label: string; content: TextContent }): VNode {
  if (!isSvg(content)) return <HtmlRendering label={label} html={content.text} />;
  if (content.text.length > LONGEST_SVG) return <p class="note">It is too large to render.</p>;
  return <Picture key={content.text} label={label} source={`data:image/svg+xml,${encodeURIComponent(content.text)}`} />;
}
