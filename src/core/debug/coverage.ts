import { getOrAdd } from '../collections';
import type { Corpus } from '../corpus/corpus';
import { parseProfileKey } from '../corpus/profile-key';
import { setAt } from '../corpus/sparse-sets';
import type { FileCoverageView } from '../views/suspects';

/** What one execution covered, out of all that any execution did. A corpus knows of no other code. */
export function coverageOf(corpus: Corpus, index: number): FileCoverageView[] {
  const keys = new Set(setAt(corpus.profiles, index));
  const files = new Map<string, FileCoverageView>();
  corpus.profileKeys.map(parseProfileKey).forEach((place, key) => {
    if (place.kind === 'opaque') return;
    const { lines, functions } = getOrAdd(files, place.file, () => ({ file: place.file, lines: [], functions: [] }));
    const spot = { line: place.line, covered: keys.has(key) };
    if (place.kind === 'line') lines.push(spot);
    else functions.push({ ...spot, name: place.name });
  });
  for (const { lines, functions } of files.values())
    for (const spots of [lines, functions]) spots.sort((a, b) => a.line - b.line);
  return [...files.values()];
}
