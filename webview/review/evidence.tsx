import type { VNode } from 'preact';
import { useContext, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Preferences } from '../../src/protocol/review';
import type { ContentView, OfferView, VerdictView } from '../../src/protocol/types';
import { canRender } from '../shared/content/viewer';
import { QuietButton } from '../shared/controls';
import { useKeys } from '../shared/keys';
import { FindBar, useFindKey, type Search } from './find-bar';
import { Headline } from './headline';
import { Attempt, focusEvidence, host } from './host';
import { layOut, sharesLanguage, textsOf } from './layout';
import { PanelView, titlesOf } from './panel';
import { usePointers } from './pointers';

interface EvidenceProps {
  turn: number;
  offer: OfferView;
  why?: string;
  verdict?: VerdictView;
  preferences: Preferences;
  prefer: (changed: Partial<Preferences>) => void;
}

/** The execution under review, and the tools for looking at it. */
export function Evidence({ turn, offer, why, verdict, preferences, prefer }: EvidenceProps): VNode {
  const attempt = useContext(Attempt);
  const [search, setSearch] = useState<Search>();
  const [comparing, setComparing] = useState(true);
  const { execution, comparison } = offer;
  const { diff, rendered, wrap, whitespace } = preferences;
  const columns = useMemo(() => {
    const renders = (content: ContentView): boolean => rendered && canRender(content);
    return layOut(offer, { diff, comparison: comparing, rendered: renders });
  }, [offer, diff, rendered, comparing]);
  const { pointersOf, unusual, changes, matches, isCapped } = usePointers(offer, columns, search?.query ?? '');

  useLayoutEffect(() => {
    if (document.activeElement === document.body) focusEvidence();
  }, [columns]);

  const panels = columns.flat();
  const showsComparison = comparison && comparing;
  const hasText = textsOf(columns).length > 0;
  const tools = [
    unusual.count > 0 && { key: 'N', name: 'Next unusual', act: () => unusual.step(1) },
    changes.count > 0 && { key: 'J', name: 'Next change', act: () => changes.step(1) },
    comparison && { key: 'V', name: 'Compare', on: comparing, act: () => setComparing(!comparing) },
    !showsComparison &&
      !execution.crash &&
      sharesLanguage(offer) && { key: 'D', name: 'Diff', on: diff, act: () => prefer({ diff: !diff }) },
    !showsComparison &&
      [execution.input, execution.output].some(canRender) && {
        key: 'R',
        name: 'Rendered',
        on: rendered,
        act: () => prefer({ rendered: !rendered }),
      },
    hasText &&
      panels.some(({ kind }) => kind === 'content') && {
        key: 'W',
        name: 'Wrap',
        on: wrap,
        act: () => prefer({ wrap: !wrap }),
      },
    hasText && { key: 'I', name: 'Spaces', on: whitespace, act: () => prefer({ whitespace: !whitespace }) },
    hasText && { key: '/', name: 'Find', act: find },
  ].filter((tool) => !!tool);
  const opens = panels.findLast((panel) => panel.opens)?.opens;

  function find(): void {
    setSearch({ query: search?.query ?? '', opening: {} });
  }

  useFindKey(find);
  useKeys({
    ...Object.fromEntries(tools.map(({ key, act }) => [key.toLowerCase(), act])),
    o: opens && (() => void attempt(host.openInEditor(opens))),
  });

  return (
    <>
      <div class="heading">
        <Headline offer={offer} why={why} verdict={verdict} />
        <div class="tools" role="group" aria-label="View">
          {tools.map(({ key, name, on, act }) => (
            <QuietButton key={key} shortcut={key} pressed={on} onClick={act}>
              {name}
            </QuietButton>
          ))}
        </div>
      </div>
      {search && <FindBar search={search} matches={matches} isCapped={isCapped} onChange={setSearch} />}
      <div class="columns">
        {columns.map((column) => (
          <div class="column" style={{ '--panels': column.length }}>
            {column.map((panel) => (
              <PanelView
                key={`${panel.kind} ${titlesOf(panel)[0].title}`}
                {...{ turn, panel, execution, pointersOf }}
                options={preferences}
              />
            ))}
          </div>
        ))}
        {columns.length === 0 && <p class="note">This execution has no input or output to show.</p>}
      </div>
    </>
  );
}
