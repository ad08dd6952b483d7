import type { CoverageReader } from '../reader';
import { clover } from './clover';
import { cobertura } from './cobertura';
import { coveragepy } from './coveragepy';
import { gcov } from './gcov';
import { go } from './go';
import { istanbul } from './istanbul';
import { jacoco } from './jacoco';
import { lcov } from './lcov';
import { llvm } from './llvm';
import { v8 } from './v8';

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
