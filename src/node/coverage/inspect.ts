import { countFunctions, countLines, type FileCoverage } from '../../core/coverage/coverage';
import { READERS } from '../../core/coverage/parse';
import { readCoverage, type CoverageOptions } from './loader';

interface Counts {
  coveredLines: number;
  /** Null if the format has no data on functions. */
  coveredFunctions: number | null;
}

interface Inspection {
  format: string;
  title: string;
  total: Counts;
  files: (Counts & { name: string })[];
  tests: (Counts & { name: string })[];
  warnings: readonly string[];
}

export const coverageFormats = (): string[] => Object.values(READERS).map(({ title }) => title);

/** How much a coverage file covers: in all, in each source file and in each named test. */
export async function inspectCoverage({ file, ...options }: CoverageOptions & { file: string }): Promise<Inspection> {
  const { format, files, hasFunctions, tests, warnings } = await readCoverage(file, options);
  const countsOf = (covered: FileCoverage[]): Counts => ({
    coveredLines: countLines(covered),
    coveredFunctions: hasFunctions ? countFunctions(covered) : null,
  });
  return {
    format,
    title: READERS[format].title,
    total: countsOf([...files.values()]),
    files: [...files].map(([name, covered]) => ({ name, ...countsOf([covered]) })),
    tests: [...tests].map(([name, covered]) => ({ name, ...countsOf([...covered.values()]) })),
    warnings,
  };
}
