const ZERO = 48;

/** The number that a stretch of text spells, if it is 1 to 15 digits and nothing else. Otherwise -1. */
export function digitsAt(text: string, start: number, end: number): number {
  if (end <= start || end - start > 15) return -1;
  let value = 0;
  for (let at = start; at < end; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit < 0 || digit > 9) return -1;
    value = value * 10 + digit;
  }
  return value;
}

/** NaN for blank text, which `Number` reads as 0, and for infinities. */
export function toNumber(text: string | undefined): number {
  const value = text?.trim() ? Number(text) : NaN;
  return Number.isFinite(value) ? value : NaN;
}
