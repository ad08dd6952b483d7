import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import {
  answerOf,
  choicesOf,
  chosenIn,
  matching,
  newNames,
  problemWith,
  severityOf,
  tick,
  toggle,
  warningOf,
  type Form,
  type Subject,
} from '../../src/protocol/failure-form';
import type { Answer } from '../../src/protocol/types';
import { Button } from '../shared/controls';
import { positionOfKey, useKeyDown } from '../shared/keys';
import { ChoiceList } from './choice-list';
import { focusEvidence } from './host';

const MOST_SHOWN = 60;

/** An answer in the making. */
export interface Draft extends Form {
  id: string;
  /** Whether the form is open. */
  failing: boolean;
  typed: string;
}

interface FormProps {
  subject: Subject;
  draft: Draft;
  onChange: (draft: Draft) => void;
  onSave: (answer: Answer) => void;
}

/** Asks for a failure's symptoms, or for a wrong prediction's true label. */
export function FailureForm({ subject, draft, onChange, onSave }: FormProps): VNode {
  const entry = useRef<HTMLInputElement>(null);
  const [steps, setSteps] = useState(0);
  const [complaint, setComplaint] = useState('');
  const { prediction } = subject;
  const choices = choicesOf(draft, subject);
  const chosen = chosenIn(draft, subject);
  const asTyped = tick(draft, subject, draft.typed);
  const found = matching(choices, draft.typed).slice(0, MOST_SHOWN);
  const near = newNames(asTyped, subject).map(({ near }) => near);
  const matches = [...new Set([...found, ...choices.filter(({ name }) => near.includes(name))])];
  // Typed text is a new symptom until an arrow picks a known one. New labels are rare, so a known one is taken at once.
  const takesFirst = prediction && draft.typed.trim() !== '' && found.length > 0 && !problemWith(asTyped, subject);
  const suggested = matches[steps - (takesFirst ? 0 : 1)];
  const complete = suggested ? tick(draft, subject, suggested.name) : asTyped;
  const warning = complaint || warningOf(complete, subject);
  const levels = subject.severities.map(({ name }) => name);
  const severity = severityOf(complete, subject);

  useLayoutEffect(() => {
    entry.current!.focus();
    return focusEvidence;
  }, []);

  function change(part: Partial<Draft>): void {
    if ('typed' in part) setSteps(0);
    setComplaint('');
    onChange({ ...draft, ...part });
  }

  const take = (form: Draft): void => change({ ...form, typed: '' });

  function save(): void {
    const problem = problemWith(complete, subject);
    if (!problem) return onSave({ ...answerOf(complete, subject), id: draft.id });
    setComplaint(problem);
    entry.current!.focus();
  }

  function actionOf(event: KeyboardEvent): (() => void) | undefined {
    const target = event.target as HTMLElement;
    const { key, shiftKey } = event;
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return undefined;
    if (key === 'Escape') return () => change({ failing: false });
    if (key === 'Enter' && !target.closest('button, vscode-button')) return shiftKey ? () => take(complete) : save;
    if (target === entry.current && (key === 'ArrowDown' || key === 'ArrowUp')) {
      const last = matches.length - (takesFirst ? 1 : 0);
      return () => setSteps(Math.max(0, Math.min(last, steps + (key === 'ArrowDown' ? 1 : -1))));
    }
    if (target === entry.current ? draft.typed !== '' : target.matches('[type=text]')) return undefined;
    const position = positionOfKey(event);
    if (target.matches('[name=severity]') && levels[position!]) return () => change({ severity: levels[position!] });
    const choice = position === undefined ? undefined : choices.find((other) => other.position === position);
    if (choice) return () => take(toggle(draft, subject, choice.name));
    if (key === '?') return () => change({ unsure: !draft.unsure });
    const shift = target === entry.current && { ArrowLeft: -1, ArrowRight: 1 }[key];
    return shift ? () => change({ severity: levels[levels.indexOf(severity) + shift] ?? severity }) : undefined;
  }

  const hasFreshPress = useRef(false);
  useKeyDown((event) => {
    if (event.defaultPrevented) return;
    // The F that opened the form may still be held down.
    if (event.repeat && !hasFreshPress.current) return event.preventDefault();
    hasFreshPress.current = true;
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || event.key.startsWith('Arrow')) action();
  });

  const noun = prediction ? 'True label' : 'Symptom';
  const hasKeys = choices.some(({ position }) => position !== undefined);
  return (
    <section class="failure" aria-label="What is wrong">
      <div class="line">
        <h2 class="fail">{prediction ? 'What is the true label?' : 'What is wrong?'}</h2>
        <span class="muted hints">
          {prediction ? 'With none chosen, it is unknown' : 'Shift+Enter adds another'} · ↑ ↓ choose · ← → severity
        </span>
      </div>
      <p class={warning ? 'fail' : 'visually-hidden'} role="status">
        {warning || (suggested?.name ?? chosen.join(', '))}
      </p>
      <ChoiceList
        legend={prediction ? 'Labels, likeliest first' : 'Known symptoms'}
        type={prediction ? 'radio' : 'checkbox'}
        choices={[...matches, ...choices.filter((one) => chosen.includes(one.name) && !matches.includes(one))]}
        chosen={chosen}
        suggested={suggested}
        onToggle={(name) => take(toggle(draft, subject, name))}
      />
      <div class="line">
        <input
          ref={entry}
          type="text"
          aria-label={noun}
          placeholder={`${hasKeys ? 'Press a number, or type' : 'Type'} ${prediction ? 'a label' : 'a new symptom'}`}
          value={draft.typed}
          onInput={({ currentTarget }) => change({ typed: currentTarget.value })}
        />
        <div class="severities" role="radiogroup" aria-label="Severity">
          {levels.map((name) => (
            <label>
              <input
                type="radio"
                name="severity"
                checked={name === severity}
                onClick={() => change({ severity: name })}
              />
              {name}
            </label>
          ))}
        </div>
      </div>
      <div class="line">
        <input
          type="text"
          aria-label="Note"
          placeholder="Note (optional)"
          value={draft.note ?? ''}
          onInput={({ currentTarget }) => change({ note: currentTarget.value })}
        />
        <label class="choice">
          <input type="checkbox" checked={Boolean(draft.unsure)} onChange={() => change({ unsure: !draft.unsure })} />
          Unsure
        </label>
        <Button shortcut="Enter" onClick={save}>
          {prediction && complete.chosen.length === 0 ? 'Save as unknown' : 'Save'}
        </Button>
        <Button secondary shortcut="Escape" onClick={() => change({ failing: false })}>
          Cancel
        </Button>
      </div>
    </section>
  );
}
