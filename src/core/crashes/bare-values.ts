// With no trace, nothing in one message shows which of its words is a value. Several messages that are alike do.
import { getOrAdd } from '../base/collections';

const WORD = '<word>';
/** Two messages that differ in a word may well be two faults. */
const FEWEST_VARIANTS = 3;
const LONGEST_VALUE = 3;
/** Pairs of places grow as the square of a message's length. */
const LONGEST_WITH_TWO_VALUES = 16;
const SAYS_LITTLE =
  /^\W*(?:a|an|the|to|of|in|on|at|is|was|error|fatal|critical|panic|exception|failed|failure|<\w+>)?\W*$/i;
/** A verb follows these, and another verb is another fault. */
const BEFORE_VERB = /(?:\bcannot|n't|\b(?:could|can|did|does) not|\b(?:failed|unable) to)$/i;

/** A word's punctuation belongs to the message. */
const blanked = (words: readonly string[]): string => WORD + /[.,:;!?)\]]*$/.exec(words.at(-1)!)![0];

/** The message with each choice of words blanked that could be its values, the least blanked first. */
export function patternsOf(message: string): string[] {
  const words = message.split(' ');
  const telling = words.flatMap((word, at) => (SAYS_LITTLE.test(word) ? [] : at));
  const starts = [...words.keys()].filter((at) => !BEFORE_VERB.test(words.slice(Math.max(at - 2, 0), at).join(' ')));
  const patterns: string[] = [];
  for (let length = 1; length <= LONGEST_VALUE; length++) {
    for (const at of starts.filter((start) => start + length <= words.length)) {
      const kept = telling.filter((other) => other < at || other >= at + length);
      // Several words at the start or after a colon are a reason, and not a value.
      const isPossible = length === 1 ? kept.length > 0 : kept.length > 1 && /[^:;]$/.test(words[at - 1] ?? '');
      if (isPossible) patterns.push(words.toSpliced(at, length, blanked(words.slice(at, at + length))).join(' '));
    }
  }
  if (words.length > LONGEST_WITH_TWO_VALUES || telling.length < 4) return patterns;
  for (const first of starts) {
    for (const second of starts.filter((at) => at > first + 1))
      patterns.push(words.map((word, at) => (at === first || at === second ? blanked([word]) : word)).join(' '));
  }
  return patterns;
}

/** For each message that differs from enough others only in its values, the pattern that they share. */
export function sharedPatterns(messages: Iterable<string>): Map<string, string> {
  const variants = new Map<string, Set<string>>();
  for (const message of new Set(messages))
    for (const pattern of patternsOf(message)) getOrAdd(variants, pattern, () => new Set()).add(message);
  const fixedLength = (pattern: string): number => pattern.replaceAll(WORD, '').length;
  const likeliestFirst = [...variants]
    .filter(([, { size }]) => size >= FEWEST_VARIANTS)
    .sort(([a, ofA], [b, ofB]) => ofB.size - ofA.size || fixedLength(b) - fixedLength(a) || (a < b ? -1 : 1));
  const shared = new Map<string, string>();
  for (const [pattern, members] of likeliestFirst) {
    const free = [...members].filter((message) => !shared.has(message));
    if (free.length >= FEWEST_VARIANTS) for (const message of free) shared.set(message, pattern);
  }
  return shared;
}
