import { getOrAdd, groupBy, memoize } from '../base/collections';
import type { Corpus } from '../corpus/corpus';
import { parseProfileKey } from '../corpus/profile-key';
import { invertSets, setAt } from '../corpus/sparse-sets';
import type { ReviewedCorpus } from '../review/log/reviewed-corpus';
import type { Region } from '../review/risk/regions';

/** A place in the source that may hold a region's defect. */
export interface Suspect {
  /** As the profile names it. */
  file: string;
  line: number;
  /** Its function. Empty where the profile has none. */
  name: string;
  /** From 0 to 1: how well covering it separates the region from passing executions. */
  score: number;
}

export interface RegionSuspects {
  symptoms: readonly string[];
  suspects: Suspect[];
  /** The symptoms of the regions that may have the same defect. */
  related: (readonly string[])[];
}

export interface FileCoverageView {
  file: string;
  lines: { line: number; covered: boolean }[];
  functions: { line: number; name: string; covered: boolean }[];
}

/** How to run the program on one execution's input. */
export interface Launch {
  /** With its placeholders filled in. Absent if the corpus does not say how it was captured. */
  command?: string[];
  cwd: string;
  inputFile: string;
  readsStandardInput: boolean;
  runsOnNode: boolean;
  /** The top suspect of the execution's region that it reaches. */
  breakpoint?: Suspect;
}

const MOST_SUSPECTS = 10;

/** The function that holds a place. A line outside any is its own, with no name. */
interface Owner {
  key: number;
  name: string;
}

/** Where each profile key is in the source, and which executions cover it. */
const sourceMapOf = memoize((corpus: Corpus) => {
  const places = corpus.profileKeys.map(parseProfileKey);
  const functions = places.flatMap((place, key) => (place.kind === 'function' ? [{ ...place, key }] : []));
  return {
    places,
    coveredBy: invertSets(corpus.profiles),
    /** By key, as far as asked for. */
    owners: new Map<number, Owner>(),
    functionsIn: groupBy(
      functions.sort((a, b) => b.line - a.line),
      ({ file }) => file,
    ),
  };
});

function isSubset(part: Uint32Array, whole: Uint32Array): boolean {
  for (let i = 0, at = 0; i < part.length; i++) {
    while (at < whole.length && whole[at] < part[i]) at++;
    if (at === whole.length || whole[at] !== part[i]) return false;
  }
  return true;
}

/** A profile holds only where functions start. A line's is the nearest above it that runs whenever the line does. */
function ownerOfLine(corpus: Corpus, key: number, file: string, line: number): Owner {
  const { coveredBy, functionsIn, owners } = sourceMapOf(corpus);
  const encloses = (candidate: { key: number; line: number }): boolean =>
    candidate.line <= line && isSubset(setAt(coveredBy, key), setAt(coveredBy, candidate.key));
  return getOrAdd(owners, key, () => functionsIn.get(file)?.find(encloses) ?? { key, name: '' });
}

/** The places whose coverage best separates a region from passing executions, one for each function. */
export function suspectsOf({ corpus, state }: ReviewedCorpus, region: Pick<Region, 'symptoms' | 'likely'>): Suspect[] {
  const { places, coveredBy } = sourceMapOf(corpus);
  // Most executions pass, so each counts as a pass except as far as it is known or likely to fail.
  const fails = new Float64Array(places.length);
  const notPasses = new Float64Array(places.length);
  const seen = new Uint32Array(places.length);
  let [allFails, allSeen] = [0, 0];
  function count(index: number, inRegion: number, failing: number, confirmed: number): void {
    allFails += inRegion;
    allSeen += confirmed;
    for (const key of setAt(corpus.profiles, index)) {
      fails[key] += inRegion;
      notPasses[key] += failing;
      seen[key] += confirmed;
    }
  }
  for (const { index, chance } of region.likely) count(index, chance, chance, 0);
  for (const { index, failed, symptoms } of state.findings()) {
    const inRegion = Number(region.symptoms.every((name) => symptoms.includes(name)));
    if (failed) count(index, inRegion, 1, inRegion);
  }

  const scored = places.flatMap((place, key) => {
    if (place.kind === 'opaque' || seen[key] === 0) return [];
    const passes = Math.max(0, setAt(coveredBy, key).length - notPasses[key]);
    // What every execution runs separates nothing.
    if (passes > 0 && setAt(coveredBy, key).length === corpus.size) return [];
    // Ochiai's coefficient, cut down where failures that are known to be in the region never reach the place.
    const ochiai = fails[key] / Math.sqrt(allFails * (fails[key] + passes));
    return [{ place, key, score: (ochiai * seen[key]) / allSeen }];
  });
  // Of equal scores, a line says more than the function that holds it.
  scored.sort(
    (a, b) =>
      b.score - a.score ||
      Number(a.place.kind === 'function') - Number(b.place.kind === 'function') ||
      a.place.line - b.place.line,
  );

  const suspects = new Map<number, Suspect>();
  for (const { place, key, score } of scored) {
    if (suspects.size === MOST_SUSPECTS) break;
    const { file, line } = place;
    const owner = place.kind === 'function' ? { key, name: place.name } : ownerOfLine(corpus, key, file, line);
    if (!suspects.has(owner.key)) suspects.set(owner.key, { file, line, name: owner.name, score });
  }
  return [...suspects.values()];
}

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
