import { joinCommand, splitCommand } from '../core/base/command-line';
import { InputError, validate } from '../core/base/errors';
import type { CheckResult, LastRun } from '../core/checks/result';
import type { Example } from '../core/explore/views';
import { behaviourCheckSchema, DEFAULT_SHARE, DEFAULT_SIGNIFICANCE, type BehaviourTest } from '../core/settings/checks';

export { formatSigned } from '../core/checks/behaviour-outcome';
export { describeBehaviour } from '../core/checks/describe-behaviour';
export { describeTransform } from '../core/settings/transforms';

export interface TestView extends LastRun {
  test: BehaviourTest;
}

/** A second model or version: a command, or the folder of a corpus that has the same ids. */
export type OtherVersion = { command: string[] } | { corpus: string };

export interface BehaviourPage {
  corpus: string;
  tests: TestView[];
  sets: string[];
  labels: string[];
  /** Asks, once, for the form to open with this set. */
  adding?: string;
  other?: { title: string; results: CheckResult[] };
}

export interface BehaviourHost {
  page(): Promise<BehaviourPage>;
  examples(ids: string[]): Promise<Example[]>;
  /** `replacing` is the name of the test that was edited, or empty. */
  save(test: BehaviourTest, replacing: string): Promise<void>;
  remove(name: string): Promise<void>;
  run(names: string[]): Promise<void>;
  compare(): Promise<void>;
  stopComparing(): Promise<void>;
  open(name: string, id: string): Promise<void>;
  explore(): Promise<void>;
}

type Measure = 'label' | 'matches' | 'probabilityOf' | 'regex' | 'xpath' | 'jsonpath' | 'command';
type Edit = 'replaceWords' | 'deleteWords' | 'prepend' | 'append' | 'command';

/** A behaviour test as it is typed. */
export interface TestForm {
  name: string;
  set: string;
  expect: BehaviourTest['expect'];
  measure: Measure;
  measureText: string;
  /** `kept` is a transformation that the form has no fields for. */
  comparison: 'against' | 'kept' | Edit;
  against: string;
  editText: string;
  replacement: string;
  equals: string;
  percent: string;
  threshold: string;
  significance: string;
  /** What is being edited. Whatever the form does not show is kept from it. */
  original?: BehaviourTest;
}

export const emptyForm = (set: string, label?: string): TestForm => ({
  name: '',
  set,
  expect: 'output',
  measure: label === undefined ? 'matches' : 'label',
  measureText: label ?? '',
  comparison: 'append',
  against: '',
  editText: '',
  replacement: '',
  equals: '',
  percent: String(DEFAULT_SHARE * 100),
  threshold: '0.05',
  significance: String(DEFAULT_SIGNIFICANCE),
});

function numberIn(text: string, what: string): number {
  if (!text.trim() || !Number.isFinite(Number(text))) throw new InputError(`${what} must be a number, such as 0.5`);
  return Number(text);
}

/** 57% is 0.57, and not 0.5700000000000001. */
const tidy = (value: number): number => Number(value.toPrecision(12));

function transformIn({ comparison, editText, replacement, original }: TestForm): BehaviourTest['transform'] {
  if (comparison === 'against') return undefined;
  if (comparison === 'kept') return original?.transform;
  if (!editText.trim()) throw new InputError('say how each input changes');
  if (comparison === 'command') return splitCommand(editText);
  const words = editText.split(',').flatMap((word) => word.trim() || []);
  if (comparison === 'deleteWords') return { deleteWords: words };
  if (comparison === 'replaceWords')
    return { replaceWords: Object.fromEntries(words.map((word) => [word, replacement])) };
  // Added words must not run into the input's own.
  return comparison === 'append' ? { append: ` ${editText.trim()}` } : { prepend: `${editText.trim()} ` };
}

/** Throws an `InputError` that says what is missing. */
export function testIn(form: TestForm): BehaviourTest {
  const { set, expect, measure, measureText, original } = form;
  if (!measureText) throw new InputError('say what to take from each output');
  const flags = measure === 'regex' ? original?.number?.flags : undefined;
  const source = measure === 'command' ? splitCommand(measureText) : measureText;
  const isNumber = measure !== 'label' && measure !== 'matches';
  if (expect !== 'output' && form.comparison === 'against' && !form.against)
    throw new InputError('choose the other set');
  const rule =
    expect === 'output'
      ? {
          equals: isNumber ? numberIn(form.equals, 'the desired value') : undefined,
          atLeast: tidy(numberIn(form.percent, 'the share') / 100),
        }
      : {
          against: form.comparison === 'against' ? form.against : undefined,
          transform: transformIn(form),
          threshold: numberIn(form.threshold, 'the threshold'),
        };
  if (rule.atLeast !== undefined && !(rule.atLeast > 0 && rule.atLeast <= 1)) {
    throw new InputError('the share must be above 0% and at most 100%');
  }
  const significance = numberIn(form.significance, 'the significance level');
  return validate(behaviourCheckSchema, {
    kind: 'behaviour',
    name: form.name.trim() || `${set}: ${expect}`,
    program: original?.program,
    set,
    expect,
    ...(isNumber ? { number: { [measure]: source, flags } } : { [measure]: source }),
    ...rule,
    significance: significance === DEFAULT_SIGNIFICANCE ? undefined : significance,
  });
}

export function formOf(original: BehaviourTest): TestForm {
  const { name, set, expect, label, matches, number, against, transform } = original;
  const { flags, ...source } = number ?? {};
  const [measure, given] = Object.entries({ label, matches, ...source }).find(([, value]) => value !== undefined)!;
  const blank = emptyForm(set);
  return {
    ...blank,
    name,
    expect,
    measure: measure as Measure,
    measureText: Array.isArray(given) ? joinCommand(given) : given!,
    comparison: against !== undefined ? 'against' : transform !== undefined ? 'kept' : blank.comparison,
    against: against ?? '',
    equals: String(original.equals ?? ''),
    percent: String(tidy((original.atLeast ?? DEFAULT_SHARE) * 100)),
    threshold: expect === 'output' ? blank.threshold : String(original.threshold ?? 0),
    significance: String(original.significance ?? DEFAULT_SIGNIFICANCE),
    original,
  };
}
