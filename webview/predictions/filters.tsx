import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { plural } from '../../src/core/base/format';
import { ROW_FILTERS } from '../../src/protocol/predictions';
import type { PredictionQuery } from '../../src/protocol/types';
import { QuietButton } from '../shared/controls';
import { useKeys } from '../shared/keys';

const KINDS: Record<(typeof ROW_FILTERS)[number], string> = {
  pass: 'marked right',
  fail: 'marked wrong',
  unsure: 'marked unsure',
  inferred: 'with an inferred mark',
  unreviewed: 'without a verdict',
  changed: 'changed by retraining',
};

interface ChoiceProps<T> {
  name: string;
  value?: T;
  options: readonly T[];
  wordsOf?: (option: T) => string;
  onChange: (value?: T) => void;
}

function Choice<T extends string>({ name, value, options, wordsOf = String, onChange }: ChoiceProps<T>): VNode {
  return (
    <label>
      {name}{' '}
      <select
        aria-label={name}
        value={value ?? ''}
        onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex - 1])}
      >
        <option value="">any</option>
        {options.map((option) => (
          <option value={option}>{wordsOf(option)}</option>
        ))}
      </select>
    </label>
  );
}

interface FiltersProps {
  query: PredictionQuery;
  labels: readonly string[];
  total?: number;
  onChange: (changed: Partial<PredictionQuery>) => void;
}

export function Filters({ query, labels, total, onChange }: FiltersProps): VNode {
  const { search = '', predicted, actual, only } = query;
  const box = useRef<HTMLInputElement>(null);
  useKeys({ '/': () => box.current!.select(), r: () => onChange({}) });
  return (
    <div class="toolbar" role="search">
      <input
        ref={box}
        type="search"
        aria-label="Search"
        placeholder="Search ( / )"
        value={search}
        onInput={({ currentTarget }) => onChange({ search: currentTarget.value })}
        onKeyDown={({ key }) => key === 'Enter' && document.querySelector<HTMLElement>('.grid')!.focus()}
      />
      <Choice
        name="Predicted label"
        value={predicted}
        options={labels}
        onChange={(label) => onChange({ predicted: label })}
      />
      <Choice
        name="True or likely label"
        value={actual}
        options={actual === undefined || labels.includes(actual) ? labels : [...labels, actual]}
        onChange={(label) => onChange({ actual: label })}
      />
      <Choice
        name="Kind"
        value={only}
        options={ROW_FILTERS}
        wordsOf={(kind) => KINDS[kind]}
        onChange={(kind) => onChange({ only: kind })}
      />
      {(search || predicted || actual || only) && (
        <QuietButton
          icon="clear-all"
          title="Clear the filters"
          onClick={() => onChange({ search: '', predicted: undefined, actual: undefined, only: undefined })}
        />
      )}
      <QuietButton
        icon="refresh"
        shortcut="R"
        title="Rows stay in place while you mark them"
        onClick={() => onChange({})}
      >
        Sort again
      </QuietButton>
      <span class="muted count" role="status">
        {total !== undefined && plural(total, 'row')}
      </span>
    </div>
  );
}
