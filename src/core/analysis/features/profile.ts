import { parseProfileKey } from '../../corpus/profile-key';
import { quote, type Family } from './family';

const [FUNCTIONS, LINES] = [0, 1];

/** The functions and lines that an execution covered. A key that names no place counts as a function. */
export const profileFamily: Family<string> = {
  groups: [{ prior: 2 }, { prior: 1 }],

  // The corpus already holds the sets, so no execution is read.
  reader: ({ profiles, profileKeys }) => ({
    keys: () => ({
      sets: profiles,
      groupOf: (key) => (parseProfileKey(profileKeys[key]).kind === 'line' ? LINES : FUNCTIONS),
      nameOf: (key) => profileKeys[key],
    }),
  }),

  describe({ name }) {
    const key = parseProfileKey(name);
    if (key.kind === 'opaque') return `has ${quote(name)} in its profile`;
    const place = `${key.file}:${key.line}`;
    return key.kind === 'line' ? `runs ${place}` : `calls ${key.name} (${place})`;
  },
};
