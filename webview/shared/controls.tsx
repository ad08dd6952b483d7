import { h, type ComponentChildren, type VNode } from 'preact';
import { formatNumber } from '../../src/core/base/format';
import type { Interval } from '../../src/core/base/statistics';
import '@vscode-elements/elements/dist/vscode-button/index.js';

export const Icon = ({ name }: { name: string }): VNode => <i class={`codicon codicon-${name}`} aria-hidden="true" />;

/** Drawn by the style sheet, so that the key is no part of its control's name or text. */
export const KeyHint = ({ name }: { name?: string }): VNode | null =>
  name ? <kbd aria-hidden="true" data-key={name} /> : null;

interface ButtonProps {
  onClick: () => void;
  children?: ComponentChildren;
  /** Only shown here: `useKeys` binds it. */
  shortcut?: string;
  title?: string;
}

/** An unavailable button keeps its look and the focus, since it is so only for a moment. */
export function Button(props: ButtonProps & { secondary?: boolean; unavailable?: boolean }): VNode {
  const { children, shortcut, unavailable = false, onClick, ...rest } = props;
  return h(
    'vscode-button',
    { ...rest, 'aria-keyshortcuts': shortcut, 'aria-disabled': unavailable, onClick: () => unavailable || onClick() },
    children,
    <KeyHint name={shortcut} />,
  ) as VNode;
}

/** A toolbar's button, and with `pressed` a switch. One with only an icon is named by its title. */
export function QuietButton(props: ButtonProps & { icon?: string; pressed?: boolean; disabled?: boolean }): VNode {
  const { children, shortcut, icon, pressed, ...rest } = props;
  return (
    <button
      type="button"
      class="quiet-button"
      aria-label={children ? undefined : props.title}
      aria-pressed={pressed}
      aria-keyshortcuts={shortcut}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
      <KeyHint name={shortcut} />
    </button>
  );
}

/** An estimate, which never goes without its interval. */
export function Estimate(props: { value: Interval; format?: (value: number) => string }): VNode {
  const { value, format = formatNumber } = props;
  return (
    <span class="estimated" title="An estimate, with its 90% interval">
      <b>≈ {format(value.estimate)}</b>{' '}
      <span class="muted">
        (<span class="visually-hidden">90% interval </span>
        {format(value.low)} to {format(value.high)})
      </span>
    </span>
  );
}

/** A whole page that has nothing to show yet, or could not load. */
export const Waiting = ({ doing, problem }: { doing: string; problem?: string }): VNode => (
  <main>
    <p class={problem ? 'alert' : 'note'} role={problem ? 'alert' : 'status'}>
      {problem ?? doing}
    </p>
  </main>
);
