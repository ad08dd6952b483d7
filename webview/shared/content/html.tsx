import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { formatCount } from '../../../src/core/base/format';
import { useTheme, type Theme } from '../theme';
import type { Way } from './viewer';

const LONGEST_HTML = 100_000;

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const EMPTY_PAGE = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
/** The policy does not cover all that these can start, such as a connection made ahead of need. */
const CONNECTING = 'link, meta, base, script, iframe, frame, object, embed';
const LOADING = /^(src|srcset|poster|background)$/;
const ADDRESS_IN_STYLE = /@import[^;]*;?|url\((?!\s*["']?(?:data:|#))[^)]*\)?/gi;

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

export const html: Way<'text'> = {
  kind: 'text',
  isRendering: true,
  suits: ({ language }) => language === 'html',
  View: ({ label, content }) => <HtmlRendering label={label} html={content.text} />,
};
