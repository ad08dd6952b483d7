import fc from 'fast-check';

/** Takes arbitraries, and then a check that throws or returns false. The values are the same in every run. */
export const forAll = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 200 });

/** Texts made of these pieces, which find more than arbitrary characters do. */
export const textOf = (...pieces: string[]) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30 });
