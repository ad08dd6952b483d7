import type { VNode } from 'preact';
import type { Loaded } from '../shared/loading';

/** Stands in for what has not come, or could not. */
export const Pending = ({ loaded, doing }: { loaded: Loaded<unknown>; doing: string }): VNode =>
  loaded.problem ? (
    <p class="alert" role="alert">
      {loaded.problem}
    </p>
  ) : (
    <p class="muted">{doing}…</p>
  );
