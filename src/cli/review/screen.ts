import { structuredPatch } from 'diff';
import { formatInterval, formatShare, plural, revealInvisible } from '../../core/base/format';
import type { LocalEngine } from '../../node/engine';
import type { ContentView, Highlight, OfferView, ReviewSnapshot, Side } from '../../protocol/types';
import { styled } from '../common/output';

const MOST_EDITS = 2000;

/** The lines of a unified diff, safe to write to a terminal. Masked noise is no difference. */
export function diffLines(
  before: ContentView,
  after: ContentView | undefined,
  mask: (text: string) => string = String,
): string[] {
  if (before.kind !== 'text' || after?.kind !== 'text') return ['(not text)'];
  const patch = structuredPatch('', '', mask(before.text), mask(after.text), '', '', {
    context: 2,
    maxEditLength: MOST_EDITS,
  });
  if (!patch) return ['(too different for a diff)'];
  const coloured = (line: string): string =>
    line[0] === '+' ? styled('green', line) : line[0] === '-' ? styled('red', line) : revealInvisible(line);
  return patch.hunks.flatMap(({ newStart, lines }) => [styled('dim', `@@ line ${newStart}`), ...lines.map(coloured)]);
}

const SHOWN = { lines: 60, characters: 6000, labels: 5 };

function marked(text: string, highlights: readonly Highlight[]): string {
  let result = '';
  let at = 0;
  for (const { start, end } of highlights.toSorted((a, b) => a.start - b.start)) {
    if (end <= at || start >= text.length) continue;
    const from = Math.max(at, start);
    result += revealInvisible(text.slice(at, from)) + styled('inverse', text.slice(from, end));
    at = end;
  }
  return result + revealInvisible(text.slice(at));
}

function section(
  title: string,
  content: ContentView | undefined,
  highlights: readonly Highlight[],
  whole: boolean,
): string[] {
  if (!content) return [];
  const heading = styled(
    'bold',
    `── ${title} (${[content.language, plural(content.bytes, 'byte')].filter(Boolean).join(', ')})`,
  );
  if (content.kind !== 'text') return [heading, styled('dim', `${content.kind} data, which the editor can show`)];
  const shown = whole ? content.text : content.text.slice(0, SHOWN.characters).split('\n', SHOWN.lines).join('\n');
  const hidden = content.text.length - shown.length;
  const rest = hidden > 0 ? [styled('dim', `… ${plural(hidden, 'more character')}: press A to see all`)] : [];
  return [heading, marked(shown, highlights).replace(/\n$/, ''), ...rest];
}

/** Safe to write to a terminal as it is. */
export function offerScreen(
  { execution, why, highlights, comparison }: OfferView,
  engine: LocalEngine,
  whole = false,
): string {
  const { id, count, input, output, prediction, verdict } = execution;
  const on = (side: Side): Highlight[] => highlights.filter((highlight) => highlight.side === side);
  const likeliest = Object.entries(prediction?.probabilities ?? {})
    .sort((a, b) => b[1] - a[1])
    .slice(0, SHOWN.labels)
    .map(([label, probability]) => `${label} ${formatShare(probability)}`);
  return [
    '',
    styled('bold', `━━ ${id}${count > 1 ? ` (stands for ${count} executions)` : ''}`),
    styled('dim', why),
    ...section('Input', input, on('input'), whole),
    ...section('Output', output, on('output'), whole),
    ...(comparison
      ? [
          styled('bold', `── ${comparison.title} (-) against this output (+)`),
          ...diffLines(comparison.output, output, (text) => engine.masked({ text, id })),
        ]
      : []),
    ...(prediction ? [styled('bold', `── Predicted: ${prediction.label}`), revealInvisible(likeliest.join(', '))] : []),
    ...(verdict
      ? [
          revealInvisible(
            `${verdict.machineChecked ? 'Machine-checked, and not read' : `${verdict.reviewer} said`}: ${[verdict.verdict, ...verdict.symptoms].join(', ')}`,
          ),
        ]
      : []),
    '',
  ].join('\n');
}

export function standing({ risk, accuracy, budget, split }: ReviewSnapshot): string {
  const figure = accuracy ? `Accuracy ${formatInterval(accuracy, formatShare)}` : `Risk ${formatInterval(risk)}`;
  return `${figure}. Spent ${budget.spent}; ${budget.left}.${split ? ` Part ${split}.` : ''}`;
}
