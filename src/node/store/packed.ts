import { getOrAdd } from '../../core/base/collections';
import { assembleCorpus, type Content, type Corpus, type Crash, type Execution } from '../../core/corpus/corpus';
import { StoredText } from './content';

/** For each text: its slab, start and length, and its position in `languages` plus 1, or 0 where there is no text. */
const SPAN_FIELDS = 4;

type Extras = Pick<Execution, 'copies' | 'prediction' | 'knownFailure'>;

/** A corpus in a few large arrays. Cached as objects, 50,000 executions take 1.2 times the CPU time to open. */
export interface PackedCorpus extends Pick<Corpus, 'costs' | 'profiles' | 'profileKeys' | 'training'> {
  ids: string[];
  extras: Map<number, Extras>;
  /** A row for each execution that `isEmbedded`. */
  embeddings: Float64Array;
  isEmbedded: Uint8Array;
  crashGroups: { cause: string; crashes: Pick<Crash, 'id' | 'stderr'>[] }[];
  slabs: Buffer[];
  /** The input and then the output of each execution, and then of each crash. */
  spans: Uint32Array;
  languages: (string | undefined)[];
}

function packTexts(holders: readonly Pick<Execution, 'input' | 'output'>[]) {
  const slabs = new Map<Buffer, { position: number; end: number }>();
  const languages = new Map<string | undefined, number>();
  const spans = new Uint32Array(2 * SPAN_FIELDS * holders.length);
  for (let slot = 0; slot < 2 * holders.length; slot++) {
    const content = slot % 2 ? holders[slot >> 1].output : holders[slot >> 1].input;
    if (!content) continue;
    if (!(content instanceof StoredText)) return undefined;
    const slab = getOrAdd(slabs, content.slab, () => ({ position: slabs.size, end: 0 }));
    slab.end = Math.max(slab.end, content.start + content.bytes);
    const at = SPAN_FIELDS * slot;
    spans[at] = slab.position;
    spans[at + 1] = content.start;
    spans[at + 2] = content.bytes;
    spans[at + 3] = getOrAdd(languages, content.language, () => languages.size + 1);
  }
  return { slabs: [...slabs].map(([slab, { end }]) => slab.subarray(0, end)), spans, languages: [...languages.keys()] };
}

/** Undefined unless every text is a `StoredText`. */
export function pack(corpus: Corpus): PackedCorpus | undefined {
  const { executions, crashGroups, costs, profiles, profileKeys, training } = corpus;
  const texts = packTexts([...executions, ...crashGroups.flatMap(({ crashes }) => crashes)]);
  if (!texts) return undefined;
  const extras = new Map<number, Extras>();
  const isEmbedded = new Uint8Array(executions.length);
  const rows: ArrayLike<number>[] = [];
  executions.forEach(({ copies, prediction, embedding, knownFailure }, index) => {
    if (copies.length > 0 || prediction || knownFailure !== undefined)
      extras.set(index, { copies, prediction, knownFailure });
    if (embedding) isEmbedded[index] = Math.sign(rows.push(embedding));
  });
  const embeddings = new Float64Array(rows.length * (rows.at(0)?.length ?? 0));
  rows.forEach((row, at) => embeddings.set(row, at * row.length));
  return {
    ...{ costs, profiles, profileKeys, training, extras, embeddings, isEmbedded, ...texts },
    ids: executions.map(({ id }) => id),
    crashGroups: crashGroups.map(({ cause, crashes }) => ({
      cause,
      crashes: crashes.map(({ id, stderr }) => ({ id, stderr })),
    })),
  };
}

export function unpack(packed: PackedCorpus): Corpus {
  const { costs, profiles, profileKeys, training, slabs, spans, languages, embeddings, isEmbedded } = packed;
  const plain: Extras = { copies: [] };
  let at = -SPAN_FIELDS;
  const nextText = (): Content | undefined => {
    at += SPAN_FIELDS;
    if (spans[at + 3] === 0) return undefined;
    return new StoredText(slabs[spans[at]], spans[at + 1], spans[at + 2], languages[spans[at + 3] - 1]);
  };
  const dimensions = embeddings.length / isEmbedded.reduce((rows, one) => rows + one, 0);
  let row = 0;
  const executions = packed.ids.map((id, index): Execution => {
    const { copies, prediction, knownFailure } = packed.extras.get(index) ?? plain;
    const embedding = isEmbedded[index] ? embeddings.subarray(row * dimensions, ++row * dimensions) : undefined;
    return { id, copies, input: nextText(), output: nextText(), prediction, embedding, knownFailure };
  });
  const crashGroups = packed.crashGroups.map(({ cause, crashes }) => ({
    cause,
    crashes: crashes.map((crash) => ({ ...crash, input: nextText(), output: nextText() })),
  }));
  return assembleCorpus({ executions, costs, profiles, profileKeys, crashGroups, training });
}
