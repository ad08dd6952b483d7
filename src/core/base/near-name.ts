import { diffChars } from 'diff';
import { maxBy, sum } from './collections';
import { wordsOf } from './words';

const MOST_EDITS = 4;
const CHARACTERS_FOR_AN_EDIT = 4;

export const tidyName = (name: string): string => name.normalize().replace(/\s+/g, ' ').trim();

/** The known name that `typed` is. Letter case and spacing do not make a name new, but two known ones may differ so. */
export function knownSpelling(typed: string, names: readonly string[]): string | undefined {
  const tidy = tidyName(typed);
  const exact = [typed, tidy].find((name) => names.includes(name));
  return exact ?? names.find((name) => tidyName(name).toLowerCase() === tidy.toLowerCase());
}

/** The name that a slip of the keyboard would make into `typed`, in any letter case. */
function misspelt(typed: string, names: readonly string[]): string | undefined {
  const maxEditLength = Math.min(MOST_EDITS, Math.floor(typed.length / CHARACTERS_FOR_AN_EDIT));
  const close = names.flatMap((name) => {
    if (Math.abs(name.length - typed.length) > maxEditLength) return [];
    const parts = diffChars(typed.toLowerCase(), name.toLowerCase(), { maxEditLength });
    return parts
      ? [{ name, edits: sum(parts.map(({ added, removed, count }) => (added || removed ? count : 0))) }]
      : [];
  });
  return maxBy(close, ({ edits }) => -edits)?.name;
}

const wordsIn = (name: string): Set<string> => new Set(wordsOf(name.toLowerCase()));

/** The symptom of which `typed` may be a misspelt, cut, longer or reordered form. */
export function nearSymptom(typed: string, names: readonly string[]): string | undefined {
  const words = wordsIn(typed);
  const related = names.filter((name) => {
    const others = wordsIn(name);
    const shared = [...words].filter((word) => others.has(word)).length;
    const isCut = typed.length >= CHARACTERS_FOR_AN_EDIT && name.toLowerCase().startsWith(typed.toLowerCase());
    return isCut || (shared > 0 && shared === Math.min(words.size, others.size));
  });
  return misspelt(typed, names) ?? maxBy(related, (name) => -Math.abs(name.length - typed.length));
}

/** The id of which `typed` may be the input's path, the last part, the name with no ending, or a misspelling. */
export function nearId(typed: string, ids: readonly string[]): string | undefined {
  const wanted = `/${typed.replaceAll('\\', '/').toLowerCase()}`;
  const pathOf = (id: string): string => `/${id.toLowerCase()}`;
  return (
    maxBy(
      ids.filter((id) => wanted.endsWith(pathOf(id))),
      ({ length }) => length,
    ) ??
    ids.find((id) => [pathOf(id), pathOf(id).replace(/\.\w+$/, '')].some((form) => form.endsWith(wanted))) ??
    misspelt(typed, ids)
  );
}
