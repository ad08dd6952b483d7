import type { ContentView, OfferView } from '../../src/protocol/types';
import type { Pair } from '../shared/content/changes';
import type { TextContent } from '../shared/content/row';

export interface Source<Content = ContentView> {
  title: string;
  content: Content;
}

/** One box on the page. `opens` is what its "open in editor" button shows. */
export type Panel = { opens?: 'input' | 'output' | 'diff' | 'comparison' } & (
  | ({ kind: 'content' | 'rendering' } & Source)
  | { kind: 'diff'; sources: Pair<Source<TextContent>> }
  | { kind: 'prediction' }
);

const isText = (source?: Source): source is Source<TextContent> => source?.content.kind === 'text';

export const sharesLanguage = ({ execution: { input, output } }: OfferView): boolean =>
  input?.kind === 'text' &&
  output?.kind === 'text' &&
  input.language !== undefined &&
  input.language === output.language;

/** Columns of panels, from left to right. */
export function layOut(
  offer: OfferView,
  show: { diff: boolean; comparison: boolean; rendered: (content: ContentView) => boolean },
): Panel[][] {
  const { execution, comparison } = offer;
  const source = (title: string, content?: ContentView): Source | undefined => content && { title, content };
  const plain = (one?: Source, opens?: Panel['opens']): Panel[] => (one ? [{ kind: 'content', ...one, opens }] : []);
  const rendering = (one?: Source): Panel[] =>
    one && show.rendered(one.content)
      ? [{ kind: 'rendering', title: `${one.title}, rendered`, content: one.content }]
      : [];
  const both = (before?: Source, after?: Source, opens?: Panel['opens']): Panel[] =>
    isText(before) && isText(after)
      ? [{ kind: 'diff', sources: [before, after], opens }]
      : [...plain(before), ...plain(after)];

  const input = source('Input', execution.input);
  const output = source('Output', execution.output);
  const stderr = execution.crash?.stderr;
  const errors = source(
    'Standard error',
    stderr ? { kind: 'text', text: stderr, bytes: new TextEncoder().encode(stderr).length } : undefined,
  );
  const prediction: Panel[] = execution.prediction ? [{ kind: 'prediction' }] : [];

  let columns: Panel[][];
  if (comparison && show.comparison) {
    const inputs = comparison.input
      ? both(source(`${comparison.title}: input`, comparison.input), input)
      : plain(input, 'input');
    columns = [[...inputs, ...both(source(comparison.title, comparison.output), output, 'comparison')], prediction];
  } else if (show.diff && sharesLanguage(offer) && !execution.crash) {
    columns = [[...both(input, output, 'diff'), ...rendering(output)], prediction];
  } else {
    const shownOutput = execution.crash && !output?.content.bytes ? undefined : output;
    columns = [
      [...plain(input, 'input'), ...rendering(input)],
      [...prediction, ...plain(shownOutput, 'output'), ...rendering(shownOutput), ...plain(errors)],
    ];
  }
  return columns.filter((column) => column.length > 0);
}

/** The texts that the panels show, in reading order. */
export const textsOf = (columns: Panel[][]): TextContent[] =>
  columns
    .flat()
    .flatMap((panel): Source[] => (panel.kind === 'diff' ? panel.sources : panel.kind === 'content' ? [panel] : []))
    .filter(isText)
    .map(({ content }) => content);
