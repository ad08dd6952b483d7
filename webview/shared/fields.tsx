import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import './forms.css';

interface FieldProps<T extends string = string> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export const TextField = ({ label, value, onChange, hint }: FieldProps & { hint?: string }): VNode => (
  <label class="field wide">
    {label}
    <input type="text" value={value} placeholder={hint} onInput={(event) => onChange(event.currentTarget.value)} />
  </label>
);

/** Options are values, or a record of each value's title. */
export function Choice<T extends string>(
  props: FieldProps<T> & { options: readonly T[] | Partial<Record<T, string>> },
): VNode {
  const { label, value, onChange, options } = props;
  const titled: string[][] = Array.isArray(options)
    ? options.map((name: T) => [name, name || 'any'])
    : Object.entries(options);
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {titled.map(([name, title]) => (
          <option value={name}>{title}</option>
        ))}
      </select>
    </div>
  );
}

export function Form(props: {
  label: string;
  action: string;
  onSubmit: () => void;
  children: ComponentChildren;
}): VNode {
  function submit(event: Event): void {
    event.preventDefault();
    props.onSubmit();
  }
  return (
    <form class="controls" aria-label={props.label} onSubmit={submit}>
      {props.children}
      <button class="submit">{props.action}</button>
    </form>
  );
}
