import type { Corpus } from '../../corpus/corpus';
import { parseProfileKey } from '../../corpus/profile-key';
import { quote, type Family, type Keys } from './family';

/** Positions among the family's groups. */
const [FUNCTIONS, LINES] = [0, 1];

/** A key that names no place in the source counts as a function. */
function keysOf({ profiles, profileKeys }: Corpus): Keys<string> {
  return {
    sets: profiles,
    groupOf: (key) => (parseProfileKey(profileKeys[key]).kind === 'line' ? LINES : FUNCTIONS),
    nameOf: (key) => profileKeys[key],
  };
}

function describeCovered(profileKey: string): string {
  const key = parseProfileKey(profileKey);
  if (key.kind === 'opaque') return `has ${quote(profileKey)} in its profile`;
  const place = `${key.file}:${key.line}`;
  return key.kind === 'line' ? `runs ${place}` : `calls ${key.name} (${place})`;
}

/** The functions and lines that an execution covered. They have no place in its texts. */
export const profileFamily: Family<string> = {
  // Functions, then lines.
  groups: [{ prior: 2 }, { prior: 1 }],
  // The corpus already holds the sets, so no execution is read.
  reader: (corpus) => ({ keys: () => keysOf(corpus) }),
  describe: ({ name }) => describeCovered(name),
};
