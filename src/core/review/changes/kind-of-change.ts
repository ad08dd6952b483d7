import { diffArrays } from 'diff';
import { revealInvisible } from '../../base/format';
import { isWord, wordCutter } from '../../base/words';
import { MASK } from '../../corpus/masks';

/** Past this, the difference is "a rewrite", and finding it exactly would take quadratic time. */
const MOST_EDITS = 400;
const cut = wordCutter(MASK);
const TRAITS_NAMED = 8;

// Not `Intl.ListFormat`, whose making costs every command 15 ms.
const listOf = (items: string[]): string => [items.slice(0, -1).join(', '), items.at(-1)].filter(Boolean).join(' and ');

function kindOf(token: string): string {
  if (isWord(token)) return 'words';
  if (token === MASK) return 'masked text';
  if (token === '\n') return 'line breaks';
  return /^[ \t]/.test(token) ? 'spaces' : revealInvisible(token);
}

/** Both texts, less the lines that they share at either end. Two tokens before the first difference are kept. */
function differingPart(before: string, after: string): string[] {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  const lineStart = (at: number): number => (at <= 0 ? 0 : before.lastIndexOf('\n', at - 1) + 1);
  const start = lineStart(lineStart(lineStart(head) - 1) - 1);
  const lineEnd = before.indexOf('\n', before.length - tail);
  const dropped = lineEnd < 0 ? 0 : before.length - lineEnd - 1;
  return [before, after].map((text) => text.slice(start, text.length - dropped));
}

/** What a change does, apart from the words involved: `+x` adds tokens of a kind, `-x` removes some, `@x` is where. */
export function traitsOfChange(before: string, after: string): Set<string> {
  const [was, is] = differingPart(before, after).map(cut);
  const parts = diffArrays(was, is, { maxEditLength: MOST_EDITS });
  if (!parts) return new Set(['=much of the output is rewritten']);
  const traits = new Set<string>();
  parts.forEach(({ added, removed, value }, position) => {
    if (added || removed) for (const token of new Set(value)) traits.add((added ? '+' : '-') + kindOf(token));
    else if (position < parts.length - 1) traits.add(`@${value.slice(-2).map(kindOf).join(' ')}`);
  });
  return traits;
}

export function describeTraits(traits: readonly string[]): string {
  const marked = (mark: string): string[] => traits.filter((trait) => trait[0] === mark).map((trait) => trait.slice(1));
  const doing = (verb: string, kinds: string[]): string[] => {
    const named = kinds.filter((kind) => /^[a-z]/.test(kind));
    const signs = kinds.filter((kind) => !named.includes(kind)).slice(0, TRAITS_NAMED);
    const items = [...named, ...signs.map((sign) => `“${sign}”`)];
    return items.length > 0 ? [`${verb} ${listOf(items)}`] : [];
  };
  return [...marked('='), ...doing('removes', marked('-')), ...doing('adds', marked('+'))].join('; ') || 'small edits';
}
