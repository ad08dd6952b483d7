import { getOrAdd } from '../../core/collections';
import { assembleCorpus, type Content, type Corpus, type Crash, type Execution } from '../../core/corpus/corpus';
import { hashOf } from './content';

/** Past this, one buffer would not do, and nor would reading the cache be much quicker. */
const MOST_TEXT_BYTES = 2 ** 30;
const ABSENT = 0;
const LONE_SURROGATE = /\p{Surrogate}/u;

type Extras = Pick<Execution, 'copies' | 'prediction' | 'embedding' | 'knownFailure'>;

/** A corpus in a few large arrays, which load far quicker than as many small objects. */
export interface PackedCorpus extends Pick<Corpus, 'costs' | 'profiles' | 'profileKeys' | 'training'> {
  ids: string[];
  extras: Map<number, Extras>;
  crashGroups: { cause: string; crashes: Pick<Crash, 'id' | 'stderr'>[] }[];
  /** The input and then the output of each execution, and then of each crash, as UTF-8. */
  texts: Buffer;
  offsets: Uint32Array;
  /** For each text, its position in `languages` plus 1, or `ABSENT`. */
  kinds: Uint32Array;
  languages: (string | undefined)[];
}

class PackedContent implements Content {
  private knownHash?: string;

  constructor(
    private readonly packed: PackedCorpus,
    private readonly slot: number,
  ) {}

  get language(): string | undefined {
    return this.packed.languages[this.packed.kinds[this.slot] - 1];
  }

  get hash(): string {
    return (this.knownHash ??= hashOf(this.read()));
  }

  get bytes(): number {
    return this.packed.offsets[this.slot + 1] - this.packed.offsets[this.slot];
  }

  text(): string {
    return this.read().toString();
  }

  read(): Buffer {
    return this.packed.texts.subarray(this.packed.offsets[this.slot], this.packed.offsets[this.slot + 1]);
  }
}

/** For a corpus whose texts are all inline. Undefined if it cannot be packed exactly. */
export function pack({
  executions,
  crashGroups,
  costs,
  profiles,
  profileKeys,
  training,
}: Corpus): PackedCorpus | undefined {
  const contents = [...executions, ...crashGroups.flatMap(({ crashes }) => crashes)].flatMap(({ input, output }) => [
    input,
    output,
  ]);
  const total = contents.reduce((bytes, content) => bytes + (content?.bytes ?? 0), 0);
  if (total > MOST_TEXT_BYTES) return undefined;
  const texts = Buffer.allocUnsafeSlow(total);
  const offsets = new Uint32Array(contents.length + 1);
  const kinds = new Uint32Array(contents.length).fill(ABSENT);
  const languages = new Map<string | undefined, number>();
  for (const [slot, content] of contents.entries()) {
    const text = content?.text() ?? '';
    if (LONE_SURROGATE.test(text)) return undefined;
    offsets[slot + 1] = offsets[slot] + texts.write(text, offsets[slot]);
    if (content) kinds[slot] = getOrAdd(languages, content.language, () => languages.size + 1);
  }
  const extras = new Map<number, Extras>();
  executions.forEach(({ copies, prediction, embedding, knownFailure }, index) => {
    if (copies.length > 0 || prediction || embedding || knownFailure !== undefined)
      extras.set(index, { copies, prediction, embedding, knownFailure });
  });
  return {
    ...{ costs, profiles, profileKeys, training, extras, texts, offsets, kinds },
    ids: executions.map(({ id }) => id),
    crashGroups: crashGroups.map(({ cause, crashes }) => ({
      cause,
      crashes: crashes.map(({ id, stderr }) => ({ id, stderr })),
    })),
    languages: [...languages.keys()],
  };
}

export function unpack(packed: PackedCorpus): Corpus {
  const { costs, profiles, profileKeys, training } = packed;
  const plain: Extras = { copies: [] };
  let slot = -1;
  const next = (): Content | undefined =>
    packed.kinds[++slot] === ABSENT ? undefined : new PackedContent(packed, slot);
  const executions = packed.ids.map((id, index): Execution => {
    const { copies, prediction, embedding, knownFailure } = packed.extras.get(index) ?? plain;
    return { id, copies, input: next(), output: next(), prediction, embedding, knownFailure };
  });
  const crashGroups = packed.crashGroups.map(({ cause, crashes }) => ({
    cause,
    crashes: crashes.map((crash) => ({ ...crash, input: next(), output: next() })),
  }));
  return assembleCorpus({ executions, costs, profiles, profileKeys, crashGroups, training });
}
