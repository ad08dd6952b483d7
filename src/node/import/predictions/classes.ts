import { getOrAdd, maxBy, range } from '../../../core/base/collections';
import { InputError } from '../../../core/base/errors';
import type { Scores } from './scores';

export const highestAt = (values: number[]): number => maxBy(values.keys(), (i) => values[i])!;

/** `3`, the `3.0` of a data frame, or the `LABEL_3` of a Hugging Face model whose classes have no names. */
const positionOf = (label: string): number => Number(/^(?:LABEL_)?(\d+)(?:\.0)?$/.exec(label)?.[1]);

const fold = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ')
    .replace(/^(-?\d+)\.0$/, '$1');

/** The class that a label means: by its name, by its name spelt otherwise, or by its position in `ordered`. */
export function classOf(label: string, classes: readonly string[], ordered?: readonly string[]): string | undefined {
  if (classes.includes(label)) return label;
  return classes.find((name) => fold(name) === fold(label)) ?? ordered?.[positionOf(label)];
}

/** Names the positions of bare lists after the labels that they go with, or else numbers them. */
export function inferClasses(rows: Scores[], file: string): string[] {
  const numbers = range(rows[0].values!.length).map(String);
  const labelsAt = new Map<number, Set<string>>();
  for (const { label, values } of rows) {
    const at = highestAt(values!);
    const isTied = values!.lastIndexOf(values![at]) !== at;
    if (label !== undefined && !isTied) getOrAdd(labelsAt, at, () => new Set<string>()).add(label);
  }
  const named = numbers.flatMap((_, at) => (labelsAt.get(at)?.size === 1 ? [...labelsAt.get(at)!] : []));
  if (new Set(named).size === numbers.length) return named;
  const agrees = [...labelsAt].every(([at, labels]) => [...labels].some((label) => positionOf(label) === at));
  if (agrees && rows.every(({ label = '0' }) => positionOf(label) < numbers.length)) return numbers;
  throw new InputError('its probabilities do not say which class is which. Name the classes in order (--classes)', {
    file,
  });
}

/** Headers are often respelt, so a class takes the spelling that its label has. */
export function respeller(rows: Scores[]): (classes: string[]) => string[] {
  const labels = new Set(rows.flatMap(({ label }) => label?.replace(/^(-?\d+)\.0$/, '$1') ?? []));
  const byFold = new Map([...labels].map((label) => [fold(label), label]));
  const labelsByName = new Map<string, string>();
  const areLower = [...labels].every((label) => label === label.toLowerCase());
  return (classes) => {
    const spelt = classes.map((name) => {
      const label = getOrAdd(labelsByName, name, () => (labels.has(name) ? name : (byFold.get(fold(name)) ?? name)));
      return label === name || classes.includes(label) ? name : label;
    });
    // If that only lowered their case, the classes that are never predicted follow.
    const changed = spelt.filter((name, i) => name !== classes[i]);
    const isLowered = changed.length > 0 && areLower;
    return isLowered ? spelt.map((name) => name.toLowerCase()) : spelt;
  };
}

/** Spells classes as the user named them. Rows may each list a thousand, so every name is looked for only once. */
export function spellerAs(given: readonly string[]): (classes: string[]) => string[] {
  const spellings = new Map<string, string>();
  return (classes) => classes.map((name) => getOrAdd(spellings, name, () => classOf(name, given, given) ?? name));
}
