import { InputError } from '../../base/errors';
import { escapeRegex } from '../../base/text';
import { WORD_CHARACTER } from '../../base/words';

const LONGEST_QUERY = 2000;
/** Word processors and phones make quotes curly, and a phrase that is still being typed has no closing one. */
const PHRASE_OR_WORD = /"(?!$)([^"]*)(?:"|$)|[“„]([^“”]+)(?:[“”]|$)|\S+/g;
const [STARTS_IN_WORD, ENDS_IN_WORD] = [new RegExp(`^${WORD_CHARACTER}`, 'u'), new RegExp(`${WORD_CHARACTER}$`, 'u')];

export function checkQueryLength(query: string): void {
  if (query.length > LONGEST_QUERY) throw new InputError(`a search has at most ${LONGEST_QUERY} characters`);
}

const sourceOf = (phrase: string): string => phrase.trim().split(/\s+/).map(escapeRegex).join('\\s+');

/** Finds a text anywhere, in any letter case and however it is spaced. */
export const textPattern = (text: string): RegExp => new RegExp(sourceOf(text), 'iu');

function wholePattern(phrase: string): RegExp {
  const body = sourceOf(phrase);
  // Looking behind only once the phrase is found is many times faster than at every character.
  const before = STARTS_IN_WORD.test(phrase) ? `(?<!${WORD_CHARACTER}${body})` : '';
  return new RegExp(body + before + (ENDS_IN_WORD.test(phrase) ? `(?!${WORD_CHARACTER})` : ''), 'iu');
}

/** One for each word and quoted phrase, which finds it only where it is not part of a longer word. */
export const wordPatterns = (words: string): RegExp[] =>
  [...words.matchAll(PHRASE_OR_WORD)]
    .map(([word, straight, curly]) => (straight ?? curly ?? word).trim())
    .filter(Boolean)
    .map(wholePattern);
