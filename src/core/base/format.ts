import type { Interval } from './statistics';

export function quoteSome(names: readonly string[], most = 12): string {
  const shown = names.slice(0, most).map((name) => `"${name.slice(0, 80)}"`);
  return shown.join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

// Not `toLocaleString`, whose first call costs every command 13 ms.
export const formatCount = (count: number): string => `${Math.round(count)}`.replace(/\B(?=(\d{3})+$)/g, ',');

export const plural = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${formatCount(count)} ${Math.round(count) === 1 ? noun : nouns}`;

let numberFormat: Intl.NumberFormat | undefined;
export const formatNumber = (value: number): string =>
  (numberFormat ??= new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 })).format(value);

export const formatShare = (share: number): string => `${Number((share * 100).toFixed(1))}%`;

export const formatInterval = ({ estimate, low, high }: Interval, format = formatNumber): string =>
  `${format(estimate)} (90% interval ${format(low)} to ${format(high)})`;

export const NO_ESTIMATE = 'unknown, since every execution crashed';

export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 90) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const regionName = (symptoms: readonly string[]): string => symptoms.join(' + ');

export const codePointName = (character: string): string =>
  `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;

/** Characters that show as nothing, or as a plain space, or that a terminal would obey. */
export const INVISIBLE = /(?![\n\t ])[\p{Cc}\p{Cf}\p{Z}]/gu;

export const revealInvisible = (text: string): string => text.replace(INVISIBLE, (c) => `‹${codePointName(c)}›`);

/** JSON escapes the C0 controls itself. A terminal obeys the C1 controls too. */
export const jsonText = (value: unknown, indent = 2): string =>
  JSON.stringify(value, null, indent).replace(/[\x7f-\x9f]/g, (c) => `\\u00${c.charCodeAt(0).toString(16)}`);

/** Rounding must not make a model look certain. */
export function formatChance(chance: number): string {
  if (chance < 0.001) return '< 0.1%';
  return chance > 0.999 ? '> 99.9%' : formatShare(chance);
}

export const regionKey = (symptoms: readonly string[]): string => JSON.stringify(symptoms);

export const confusionSymptom = (actual: string | undefined, predicted: string): string =>
  actual === undefined ? `wrongly taken for ${predicted}` : `${actual} taken for ${predicted}`;
