import { formatShare } from '../format';

/** Rounding must not make a model look certain. */
export function formatChance(chance: number): string {
  if (chance < 0.001) return '< 0.1%';
  return chance > 0.999 ? '> 99.9%' : formatShare(chance);
}
