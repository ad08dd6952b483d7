import { h, type VNode } from 'preact';
import { render } from 'preact-render-to-string';

export type Element = VNode<object>;

export const element = (name: string, attributes: object, ...children: unknown[]): Element =>
  h(name, attributes as Record<string, unknown>, ...(children as VNode[])) as Element;

/** A picture on white, with its text escaped. */
export function svgText(
  title: string,
  { width, height }: { width: number; height: number },
  ...children: unknown[]
): string {
  const frame = { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox: `0 0 ${width} ${height}`, role: 'img' };
  const picture = element(
    'svg',
    { ...frame, 'font-family': 'sans-serif', 'font-size': 12 },
    element('title', {}, title),
    element('rect', { width, height, fill: 'white' }),
    ...children,
  );
  return `${render(picture)}\n`;
}
