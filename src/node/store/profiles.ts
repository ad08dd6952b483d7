import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { InputError, parseJson, type Place } from '../../core/base/errors';
import type { Corpus } from '../../core/corpus/corpus';
import { SparseSetsBuilder } from '../../core/corpus/sparse-sets';
import { ProfileScanner } from './profile-scanner';

const FIELD = Buffer.from('profile":');
/** Takes a scanned profile's place while the rest of its line is parsed. No file can hold it by chance. */
const STAND_IN = randomUUID();
const UNPLACED = -1;

/** Numbers the profile keys, and keeps for each execution the set of those counted above 0. */
export class ProfileIndexer {
  /** Every key met, even in a profile that is never added. Only those that are get a position. */
  private readonly numbers = new Map<string, number>();
  private readonly positions: number[] = [];
  private readonly placed: number[] = [];
  private readonly sets = new SparseSetsBuilder();
  private readonly scanner = new ProfileScanner((key) => this.numberOf(key));

  /** A `LineShortcut`: an execution, whose `profile` is in a form that only `add` can read. */
  readonly shortcut = (line: Buffer): unknown => {
    const field = line.indexOf(FIELD);
    const start = field + FIELD.length;
    const scanned = field < 0 ? undefined : this.scanner.scan(line, start);
    if (!scanned || !isUtf8(line.subarray(0, start)) || !isUtf8(line.subarray(scanned.end))) return undefined;
    try {
      const rest = `${line.toString('utf8', 0, start)}"${STAND_IN}"${line.toString('utf8', scanned.end)}`;
      const record = parseJson(rest) as { profile?: unknown };
      // Otherwise the field was another of that name, deeper in the line.
      if (record.profile !== STAND_IN) return undefined;
      record.profile = scanned.keys;
      return record;
    } catch {
      return undefined;
    }
  };

  add(profile: Record<string, unknown> | Uint32Array, place: Place): void {
    const keys = profile instanceof Uint32Array ? profile : this.coveredKeys(profile, place);
    const { positions, placed, sets } = this;
    for (let i = 0; i < keys.length; i++) {
      if (positions[keys[i]] === UNPLACED) positions[keys[i]] = placed.push(keys[i]) - 1;
      sets.add(positions[keys[i]]);
    }
    sets.endSet();
  }

  build(): Pick<Corpus, 'profiles' | 'profileKeys'> {
    const names = [...this.numbers.keys()];
    return { profiles: this.sets.build(this.placed.length), profileKeys: this.placed.map((key) => names[key]) };
  }

  private coveredKeys(profile: Record<string, unknown>, place: Place): Uint32Array {
    const keys = [];
    for (const key in profile) {
      const count = profile[key];
      if (typeof count !== 'number') throw new InputError(`the profile's count for "${key}" is not a number`, place);
      if (count > 0) keys.push(this.numberOf(key));
    }
    return new Uint32Array(keys);
  }

  private numberOf(key: string): number {
    let number = this.numbers.get(key);
    if (number === undefined) this.numbers.set(key, (number = this.positions.push(UNPLACED) - 1));
    return number;
  }
}
