import { getOrAdd } from '../../base/collections';
import { revealInvisible } from '../../base/format';
import type { Corpus, Execution } from '../../corpus/corpus';
import { SparseSetsBuilder, type SparseSets } from '../../corpus/sparse-sets';
import type { Highlight } from '../../corpus/views';

/** An execution with its texts, which are decoded once for all families. A binary or missing side has none. */
export interface Subject {
  execution: Execution;
  input?: string;
  output?: string;
}

/** Some of a family's features, among which one prior is split. */
export interface Group {
  /** The weight of the belief that a defect's trigger is among them, against the other groups of all families. */
  prior: number;
  /** A feature of fewer executions than this is dropped. */
  leastHolders?: number;
}

/** All that a family needs to know one of its features again. It is cached, so it is plain data. */
export interface Feature<Name> {
  /** A position in the family's `groups`. */
  group: number;
  name: Name;
}

/** A family's would-be features in one corpus, each known by a small number: its key. */
export interface Keys<Name> {
  /** Each execution's keys, with no repeats. */
  sets: SparseSets;
  groupOf(key: number): number;
  nameOf(key: number): Name;
}

export interface KeyReader<Name> {
  /** Is given every execution in turn, before `keys` is called. */
  read?(subject: Subject): void;
  keys(): Keys<Name>;
}

/** One sort of thing that an execution can have or lack. Each is a row of `FAMILIES`. */
export interface Family<Name extends string | number = string | number> {
  groups: readonly Group[];
  reader(corpus: Corpus): KeyReader<Name>;
  /** Completes "It ...", of an execution that has the feature. */
  describe(feature: Feature<Name>, subject: Subject): string;
  /** The first few places that show it. */
  places?(feature: Feature<Name>, subject: Subject): Highlight[];
}

/** The `reader` of a family with one group, from a function that names an execution's features. */
export function readerOfNames(namesOf: (subject: Subject) => string[]): Family<string>['reader'] {
  return ({ size }) => {
    const keys = new Map<string, number>();
    const sets = new SparseSetsBuilder(size);
    return {
      read(subject) {
        for (const name of new Set(namesOf(subject))) sets.add(getOrAdd(keys, name, () => keys.size));
        sets.endSet();
      },
      keys() {
        const names = [...keys.keys()];
        return { sets: sets.build(names.length), groupOf: () => 0, nameOf: (key) => names[key] };
      },
    };
  };
}

const QUOTED_CHARACTERS = 40;

/** Some of an execution's text, as a description shows it. */
export function quote(text: string): string {
  const half = QUOTED_CHARACTERS / 2;
  const short = text.length > QUOTED_CHARACTERS ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
  return `“${revealInvisible(short).replaceAll('\n', '↵').replaceAll('\t', '⇥')}”`;
}
