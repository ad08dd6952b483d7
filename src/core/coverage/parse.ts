import { isRecord } from '../base/collections';
import { InputError, parseJson } from '../base/errors';
import { clover } from './clover';
import { cobertura } from './cobertura';
import type { Coverage } from './coverage';
import { coveragepy } from './coveragepy';
import { gcov } from './gcov';
import { go } from './go';
import { istanbul } from './istanbul';
import { jacoco } from './jacoco';
import { lcov } from './lcov';
import { llvm } from './llvm';
import { CoverageBuilder, type CoverageReader, type Report, type Sources } from './reader';
import { v8 } from './v8';
import { xmlRootOf } from './xml';

/** The first that recognises a file reads it. Clover stands before Cobertura, whose root element it shares. */
export const READERS: Readonly<Record<string, CoverageReader>> = {
  v8,
  llvm,
  gcov,
  coveragepy,
  istanbul,
  clover,
  cobertura,
  jacoco,
  go,
  lcov,
};

/** Reads a report in any format. What is unknown, cut short or without lines is refused, never read as empty. */
export function parseCoverage(file: string, text: string, sources: Sources, byTest = false): Coverage {
  if (!/\S/.test(text)) throw new InputError('is empty', { file });
  const report: Report = { file, text, json: jsonObjectsOf(text, file), xmlRoot: xmlRootOf(text) };
  const found = Object.entries(READERS).find(([, reader]) => reader.recognises(report));
  if (!found) throw new InputError(describeUnknown(report), { file });
  const [format, reader] = found;
  const builder = new CoverageBuilder(sources, byTest);
  reader.read(report, builder);
  if (![...builder.files.values()].some(({ isMeasured }) => isMeasured)) {
    throw new InputError(builder.warnings[0] ?? `is ${reader.title} coverage with no per-line data`, { file });
  }
  const { files, hasFunctions, tests, warnings } = builder;
  return { format, files, hasFunctions, tests, warnings };
}

function jsonObjectsOf(text: string, file: string): Record<string, unknown>[] {
  if (!/^\s*\{/.test(text)) return [];
  try {
    return [parseJson(text, { file }, 'is truncated or not valid JSON') as Record<string, unknown>];
  } catch (error) {
    // `gcov --stdout` writes one object a line.
    const parts = text.split(/(?<=\})\s*\n(?=\{)/);
    if (parts.length === 1) throw error;
    return parts.map((part) => parseJson(part, { file })).filter(isRecord);
  }
}

/** Files that people take for coverage reports, and the way from each to a report. */
const NEAR_MISSES: [start: RegExp, advice: string][] = [
  [/^SQLite format 3/, 'is a coverage.py database. Convert it with "coverage json"'],
  [/^(adcg|oncg|gcda|gcno)/, 'is raw gcov data. Convert it with "gcov --json-format"'],
  [/^ +-: +0:Source:/, 'is gcov\'s text report. Write JSON with "gcov --json-format"'],
  [/^.(rforpl|lprofi)/s, 'is a raw LLVM profile. Convert it with "llvm-profdata merge" and "llvm-cov export"'],
  [/\0/, 'is binary or UTF-16, not a coverage report in UTF-8'],
];

function describeUnknown({ text, xmlRoot }: Report): string {
  if (xmlRoot?.startsWith('testsuite'))
    return 'holds JUnit test results, not coverage. Import it as that (carial import --junit)';
  const titles = Object.values(READERS).map(({ title }) => title);
  const advice = NEAR_MISSES.find(([start]) => start.test(text.slice(0, 100)))?.[1];
  return advice ?? `is in no known coverage format (${titles.join(', ')})`;
}
