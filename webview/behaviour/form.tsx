import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { messageOf } from '../../src/core/base/errors';
import { describeBehaviour, describeTransform, testIn, type TestForm } from '../../src/protocol/behaviour';
import type { BehaviourTest } from '../../src/protocol/types';
import { QuietButton } from '../shared/controls';
import { Choice, TextField } from '../shared/fields';

const EXPECTATIONS = {
  output: 'a desired output',
  invariant: 'no difference',
  higher: 'a higher mean',
  lower: 'a lower mean',
};
const OF_CLASSIFIER = { label: 'whether it is predicted as', probabilityOf: 'the probability of' };
const OF_OUTPUT = {
  matches: 'whether the output matches',
  regex: 'a number, by regular expression',
  jsonpath: 'a number, by JSONPath',
  xpath: 'a number, by XPath',
  command: 'a number that a command prints',
};
const MEASURE_FIELDS = {
  label: ['Label'],
  probabilityOf: ['Label'],
  matches: ['Pattern', '<title>.+</title>'],
  regex: ['Pattern', 'total: (\\d+)'],
  jsonpath: ['Path', '$.score'],
  xpath: ['Path', 'count(//item)'],
  command: ['Measuring command', 'node measure.js {input}'],
};
const COMPARISONS = {
  against: 'another set',
  replaceWords: 'itself, with words replaced',
  append: 'itself, with words added at the end',
  prepend: 'itself, with words added at the start',
  deleteWords: 'itself, with words deleted',
  command: 'itself, changed by a command',
};
const EDIT_FIELDS: Partial<Record<TestForm['comparison'], string[]>> = {
  replaceWords: ['Words to replace', 'he, she'],
  append: ['Words to add', 'lol'],
  prepend: ['Words to add', 'Re:'],
  deleteWords: ['Words to delete', 'very, really'],
  command: ['Transforming command', 'node change.js {input}'],
};

function read(form: TestForm): { test?: BehaviourTest; sentence: string } {
  try {
    const test = testIn(form);
    return { test, sentence: describeBehaviour(test) };
  } catch (error) {
    return { sentence: `Not yet a test: ${messageOf(error)}.` };
  }
}

export function TestEditor(props: {
  form: TestForm;
  sets: string[];
  labels: string[];
  onChange: (form?: TestForm) => void;
  onSave: (test: BehaviourTest) => void;
}): VNode {
  const { form, sets, labels, onChange } = props;
  const { test, sentence } = read(form);
  const element = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => element.current!.querySelector('input')!.focus(), [form.original]);
  const field = <K extends keyof TestForm>(name: K) => ({
    value: form[name],
    onChange: (value: TestForm[K]) => onChange({ ...form, [name]: value }),
  });
  const isOfLabel = (measure: string): boolean => measure in OF_CLASSIFIER;
  function setMeasure(measure: TestForm['measure']): void {
    const keepsText = isOfLabel(measure) === isOfLabel(form.measure);
    onChange({ ...form, measure, measureText: keepsText ? form.measureText : isOfLabel(measure) ? labels[0] : '' });
  }
  function setExpectation(expect: TestForm['expect']): void {
    const measure = expect === 'output' && form.measure === 'probabilityOf' ? 'label' : form.measure;
    onChange({ ...form, expect, measure });
  }
  function submit(event: Event): void {
    event.preventDefault();
    if (test) props.onSave(test);
  }
  const [measureLabel, measureHint] = MEASURE_FIELDS[form.measure];
  const [editLabel, editHint] = EDIT_FIELDS[form.comparison] ?? [];
  const kept = form.original?.transform && { kept: `itself, after ${describeTransform(form.original.transform)}` };
  const measures = labels.length > 0 || isOfLabel(form.measure) ? { ...OF_CLASSIFIER, ...OF_OUTPUT } : OF_OUTPUT;
  const others = Object.fromEntries(
    ['', ...sets.filter((set) => set !== form.set)].map((set) => [set, set || 'choose…']),
  );
  return (
    <form ref={element} class="box" aria-label="Behaviour test" onSubmit={submit}>
      <div class="controls">
        <TextField label="Name" hint={test?.name} {...field('name')} />
        <Choice label="Set" options={sets} {...field('set')} />
        <Choice label="Expect" options={EXPECTATIONS} value={form.expect} onChange={setExpectation} />
      </div>
      <div class="controls">
        <Choice label="Measure" options={measures} value={form.measure} onChange={setMeasure} />
        {isOfLabel(form.measure) && labels.length > 0 ? (
          <Choice label={measureLabel} options={labels} {...field('measureText')} />
        ) : (
          <TextField label={measureLabel} hint={measureHint} {...field('measureText')} />
        )}
      </div>
      {form.expect !== 'output' && (
        <div class="controls">
          <Choice label="Compare with" options={{ ...kept, ...COMPARISONS }} {...field('comparison')} />
          {form.comparison === 'against' && <Choice label="Other set" options={others} {...field('against')} />}
          {editLabel && <TextField label={editLabel} hint={editHint} {...field('editText')} />}
          {form.comparison === 'replaceWords' && <TextField label="Replacement" {...field('replacement')} />}
        </div>
      )}
      <div class="controls">
        {form.expect === 'output' && !['label', 'matches'].includes(form.measure) && (
          <TextField label="Desired value" {...field('equals')} />
        )}
        {form.expect === 'output' ? (
          <TextField label="Least share, in per cent" {...field('percent')} />
        ) : (
          <TextField label="Threshold" {...field('threshold')} />
        )}
        <TextField label="Significance level" {...field('significance')} />
      </div>
      <p role="status" class={test ? 'sentence' : 'muted'}>
        {sentence}
      </p>
      <div class="controls">
        <button class="submit" aria-disabled={!test}>
          Save test
        </button>
        <QuietButton onClick={() => onChange(undefined)}>Cancel</QuietButton>
      </div>
    </form>
  );
}
