import type { VNode } from 'preact';
import { groupBy } from '../../src/core/base/collections';
import type { Choice } from '../../src/protocol/failure-form';
import { KeyHint } from '../shared/controls';
import { keyAt } from '../shared/keys';

interface ChoiceListProps {
  legend: string;
  type: 'checkbox' | 'radio';
  choices: Choice[];
  chosen: readonly string[];
  /** The one that Enter would take. */
  suggested?: Choice;
  onToggle: (name: string) => void;
}

/** Symptoms or labels with their keys. Predefined answers stand under their question. */
export function ChoiceList({ legend, type, choices, chosen, suggested, onToggle }: ChoiceListProps): VNode {
  return (
    <div class="choice-list">
      {[...groupBy(choices, ({ question }) => question)].map(([question, group]) => (
        <fieldset key={question ?? ''}>
          <legend class={question ? '' : 'visually-hidden'}>{question ?? legend}</legend>
          {group.map((choice) => (
            <label
              key={choice.name}
              class={choice === suggested ? 'choice suggested' : 'choice'}
              ref={(label) => void (choice === suggested && label?.scrollIntoView({ block: 'nearest' }))}
            >
              <input
                type={type}
                name="choice"
                checked={chosen.includes(choice.name)}
                onClick={() => onToggle(choice.name)}
              />
              <KeyHint name={keyAt(choice.position)} />
              <span>{choice.name}</span>
              {choice.detail && <span class="muted">{choice.detail}</span>}
            </label>
          ))}
        </fieldset>
      ))}
    </div>
  );
}
