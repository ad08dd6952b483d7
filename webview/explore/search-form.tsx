import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SearchQuery } from '../../src/protocol/types';
import { Choice, Form, TextField } from '../shared/fields';

const MODES = { words: 'words', regex: 'regular expression', anyCase: 'expression, any case' };
const VERDICTS = { '': 'any', pass: 'pass', fail: 'fail', unsure: 'unsure', none: 'not reviewed' };

export function SearchForm(props: {
  query: SearchQuery;
  labels: string[];
  hasCoverage: boolean;
  onSearch: (query: SearchQuery) => void;
}): VNode {
  const { words, regex, flags, on = '', label = '', verdict = '', covers = '' } = props.query;
  const mode: keyof typeof MODES = regex ? (flags ? 'anyCase' : 'regex') : 'words';
  const [form, setForm] = useState({ text: words ?? regex ?? '', mode, on, label, verdict, covers });
  function search({ text, mode, ...filters }: typeof form): void {
    const parts = { ...filters, [mode === 'words' ? 'words' : 'regex']: text, flags: mode === 'anyCase' && 'i' };
    props.onSearch(Object.fromEntries(Object.entries(parts).filter(([, value]) => value)));
  }
  const field = (name: keyof typeof form, searchesAtOnce = true) => ({
    value: form[name],
    onChange(value: string) {
      setForm({ ...form, [name]: value });
      if (searchesAtOnce) search({ ...form, [name]: value });
    },
  });
  return (
    <Form label="Search the corpus" action="Search" onSubmit={() => search(form)}>
      <TextField label="Search for" {...field('text', false)} />
      <Choice label="As" options={MODES} {...field('mode', false)} />
      <Choice label="In" options={{ '': 'input or output', input: 'input', output: 'output' }} {...field('on')} />
      {props.labels.length > 0 && <Choice label="Label" options={['', ...props.labels]} {...field('label')} />}
      <Choice label="Verdict" options={VERDICTS} {...field('verdict')} />
      {props.hasCoverage && <TextField label="Covered function" {...field('covers', false)} />}
    </Form>
  );
}
