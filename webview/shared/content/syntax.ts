import hljs from 'highlight.js/lib/common';
import { getOrAdd } from '../../../src/core/base/collections';
import type { Rows } from './rows';
import { clip, type Mark } from './spans';

// Some grammars take quadratic time, so a large text is coloured a row at a time, and only in short rows.
const LONGEST_WHOLE = 16_000;
const SHORT_ROW = 300;

/** VS Code's language ids that highlight.js knows by another name. */
const GRAMMARS = new Map([
  ['javascriptreact', 'javascript'],
  ['typescriptreact', 'typescript'],
  ['shellscript', 'bash'],
  ['jsonl', 'json'],
  ['objective-c', 'objectivec'],
  ['properties', 'ini'],
  ['vue', 'xml'],
]);

/** highlight.js answers in HTML. Only positions are taken from it, so none of it reaches the page. */
function colour(text: string, language: string, offset: number): Mark[] {
  const marks: Mark[] = [];
  const open: string[] = [];
  const { value } = hljs.highlight(text, { language, ignoreIllegals: true });
  for (const [part, style] of value.matchAll(/<span class="([^" ]*)[^>]*>|<\/span>|[^<]+/g)) {
    if (style !== undefined) open.push(style);
    else if (part === '</span>') open.pop();
    else {
      const end = offset + part.replace(/&[^;]+;/g, '&').length;
      if (open.length > 0) marks.push({ start: offset, end, style: open.at(-1)! });
      offset = end;
    }
  }
  return marks;
}

/** The syntax colours of any row, worked out when it is first drawn. */
export function syntaxOf(rows: Rows, languageId = ''): (row: number) => Mark[] {
  const language = GRAMMARS.get(languageId) ?? languageId;
  if (!hljs.getLanguage(language)) return () => [];
  if (rows.text.length <= LONGEST_WHOLE) {
    let whole: Mark[];
    return (row) => clip((whole ??= colour(rows.text, language, 0)), rows.span(row));
  }
  const known = new Map<number, Mark[]>();
  return (row) => {
    const { start, end } = rows.span(row);
    if (end - start > SHORT_ROW) return [];
    return getOrAdd(known, row, () => colour(rows.textOf(row), language, start));
  };
}
