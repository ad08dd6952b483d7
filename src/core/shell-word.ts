/** A word of a command that a message offers for pasting. No shell expands anything in it. */
export function shellWord(word: string): string {
  if (/^[\w./:@+-]+$/.test(word)) return word;
  return /["$`!%]|\\(\\|$)/.test(word) ? `'${word.replaceAll("'", `'\\''`)}'` : `"${word}"`;
}
