import { stripVTControlCharacters } from 'node:util';
import { textAttribute, visitXml, xmlRootOf } from '../../../core/coverage/xml';
import { InputError } from '../../../core/errors';

export interface TestCase {
  /** The suites around it, outermost first. */
  suites: string[];
  className: string;
  name: string;
  outcome: 'passed' | 'failure' | 'error' | 'skipped';
  /** Why it failed, in one line. */
  message: string;
  /** The text of its failure, and what it printed. */
  output: string[];
}

const SHOWN = new Set(['failure', 'error', 'system-out', 'system-err']);

const firstLine = (text = ''): string => stripVTControlCharacters(text).trim().split('\n', 1)[0];

/** One entry for each `<testcase>`. The counters of suites are not trusted. */
export function parseJUnit(file: string, text: string): TestCase[] {
  if (!/\S/.test(text)) throw new InputError('is empty', { file });
  if (text.slice(0, 100).includes('\0')) throw new InputError('is binary or UTF-16. Save it as UTF-8', { file });
  if (!xmlRootOf(text)?.startsWith('testsuite')) {
    throw new InputError('is not JUnit XML: its root is not <testsuites> or <testsuite>', { file });
  }
  const cases: TestCase[] = [];
  let suites: { name: string; depth: number }[] = [];
  let open: { test: TestCase; depth: number } | undefined;
  // Surefire nests the output of earlier attempts one level further down.
  let isShown = false;
  visitXml(
    { file, text },
    {
      element(element) {
        const { name, attributes, depth } = element;
        suites = suites.filter((suite) => suite.depth < depth);
        if (open && depth <= open.depth) open = undefined;
        const test = open?.depth === depth - 1 ? open.test : undefined;
        isShown = test !== undefined && SHOWN.has(name);
        if (name === 'testsuite') {
          suites.push({ name: attributes.name ?? '', depth });
        } else if (name === 'testcase') {
          const names = { suites: suites.map((suite) => suite.name), className: attributes.classname ?? '' };
          cases.push({
            ...names,
            name: textAttribute(element, 'name', file),
            // GoogleTest and CTest mark a disabled test by an attribute.
            outcome: ['notrun', 'disabled'].includes(attributes.status ?? '') ? 'skipped' : 'passed',
            message: '',
            output: [],
          });
          open = { test: cases.at(-1)!, depth };
        } else if (test && (name === 'failure' || name === 'error')) {
          if (test.outcome === 'passed') test.outcome = name;
          test.message ||= firstLine(attributes.message);
        } else if (test && name === 'skipped') {
          // Node marks a test that is still to do as skipped, and also as failed.
          test.outcome = 'skipped';
        }
      },
      text(parent, content) {
        if (!open || !isShown || !SHOWN.has(parent) || !content.trim()) return;
        open.test.output.push(stripVTControlCharacters(content).trim());
        if (parent === 'failure' || parent === 'error') open.test.message ||= firstLine(content);
      },
    },
  );
  return cases;
}
