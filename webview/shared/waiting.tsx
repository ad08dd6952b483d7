import type { VNode } from 'preact';

/** A whole page that has nothing to show yet, or could not load. */
export const Waiting = ({ doing, problem }: { doing: string; problem?: string }): VNode => (
  <main>
    <p class={problem ? 'alert' : 'note'} role={problem ? 'alert' : 'status'}>
      {problem ?? doing}
    </p>
  </main>
);
