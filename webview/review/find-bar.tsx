import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { formatCount } from '../../src/core/base/format';
import { QuietButton } from '../shared/controls';
import { useKeyDown } from '../shared/keys';
import { focusEvidence } from './host';
import type { Tour } from './pointers';

export interface Search {
  query: string;
  /** A new object takes the focus to the box. */
  opening: object;
}

export function FindBar(props: {
  search: Search;
  matches: Tour;
  isCapped: boolean;
  onChange: (search?: Search) => void;
}): VNode {
  const { search, matches, isCapped, onChange } = props;
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    box.current!.focus();
    box.current!.select();
  }, [search.opening]);

  function close(): void {
    onChange(undefined);
    focusEvidence();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Escape') close();
    else if (event.key === 'Enter' && event.target === box.current) matches.step(event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
  }

  const { count, current } = matches;
  return (
    <div class="find" role="search" onKeyDown={onKeyDown}>
      <input
        ref={box}
        type="text"
        aria-label="Find"
        placeholder="Find"
        value={search.query}
        onInput={({ currentTarget }) => onChange({ ...search, query: currentTarget.value })}
      />
      <span role="status">
        {count > 0
          ? `${formatCount(current + 1)} of ${formatCount(count)}${isCapped ? '+' : ''}`
          : search.query && 'No match'}
      </span>
      <QuietButton icon="arrow-up" title="Previous match" onClick={() => matches.step(-1)} />
      <QuietButton icon="arrow-down" title="Next match" onClick={() => matches.step(1)} />
      <QuietButton icon="close" title="Close" onClick={close} />
    </div>
  );
}

/** The editor's own search would miss the rows that are not drawn. */
export function useFindKey(find: () => void): void {
  useKeyDown((event) => {
    if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey || event.key.toLowerCase() !== 'f') return;
    event.preventDefault();
    find();
  });
}
