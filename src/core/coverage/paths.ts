/** Pairs of path prefixes: as a report has it, and as it is on this machine. */
export type PathMap = readonly (readonly [from: string, to: string])[];

export const isAbsolute = (path: string): boolean => /^([a-z]:)?[\\/]/i.test(path);

const isUrl = (path: string): boolean => /^[a-z][a-z\d+.-]+:/i.test(path);

/** A path or `file:` URL from any system, with forward slashes and without `.` or `..` steps. Other URLs stay. */
export function normalisePath(path: string): string {
  const plain = /^file:/i.test(path) ? fromFileUrl(path) : path;
  if (isUrl(plain)) return plain;
  const slashed = plain.replaceAll('\\', '/').replace(/^[a-z]:/, (drive) => drive.toUpperCase());
  const root = /^([A-Z]:\/|\/{0,2})/.exec(slashed)![0];
  const steps: string[] = [];
  for (const step of slashed.slice(root.length).split('/')) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '' && step !== '.') steps.push(step);
  }
  return root + steps.join('/');
}

/** Node's own conversion follows the rules of this system, but a report may come from another. */
function fromFileUrl(url: string): string {
  const path = url.replace(/^file:(\/\/(localhost)?(?=\/))?|[?#].*$/gis, '').replace(/^\/(?=[a-z]:)/i, '');
  return path.replace(/(%[\da-f]{2})+/gi, (escaped) => {
    try {
      return decodeURIComponent(escaped);
    } catch {
      return escaped;
    }
  });
}

export const joinPath = (folder: string, path: string): string =>
  folder === '' || isAbsolute(path) ? path : `${folder.replace(/[\\/]$/, '')}/${path}`;

/** The rest of a normal `path` after the whole steps of `folder`. The empty folder holds every relative path. */
export function pathUnder(folder: string, path: string): string | undefined {
  if (folder === '') return isAbsolute(path) ? undefined : path;
  if (path === folder) return '';
  const prefix = folder.endsWith('/') ? folder : `${folder}/`;
  // Windows ignores letter case, and its tools disagree on it.
  const fold = (text: string): string => (/^[A-Z]:/.test(folder) ? text.toLowerCase() : text);
  return fold(path.slice(0, prefix.length)) === fold(prefix) ? path.slice(prefix.length) : undefined;
}

/** Normalises paths and replaces the longest prefix that `map` knows. */
export function createPathMapper(map: PathMap): (path: string) => string {
  const rules = map.map((pair) => pair.map(normalisePath)).sort(([a], [b]) => b.length - a.length);
  return (reported) => {
    const path = normalisePath(reported);
    for (const [from, to] of rules) {
      const rest = pathUnder(from, path);
      if (rest !== undefined) return normalisePath(joinPath(to, rest));
    }
    return path;
  };
}
