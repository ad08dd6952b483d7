import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount, plural } from '../../src/core/base/format';
import type { SetChange, SetSummary } from '../../src/protocol/types';
import { Estimate, QuietButton } from '../shared/controls';
import { Choice, Form, TextField } from '../shared/fields';
import { host } from './host';
import type { SetListing, Source } from './results';

interface Props {
  sets: SetSummary[];
  current?: SetSummary;
  showing: Source['kind'];
  onChoose: (name: string) => void;
  onCreate: (name: string, change: SetChange) => Promise<boolean>;
  onChange: (change: SetChange) => Promise<boolean>;
  onShow: (listing: SetListing) => void;
}

function NewSet({ onCreate }: Pick<Props, 'onCreate'>): VNode {
  const [name, setName] = useState('');
  const [text, setText] = useState('');
  return (
    <Form
      label="New set"
      action="Create set"
      onSubmit={() => void onCreate(name, { addTexts: text.trim() ? [text] : [] })}
    >
      <TextField label="Name of the new set" value={name} onChange={setName} />
      <TextField label="A typed example (optional)" value={text} onChange={setText} />
    </Form>
  );
}

function CurrentSet({ current, showing, onShow, onChange }: Props & { current: SetSummary }): VNode {
  const { name, members, dismissed, reviewed, failed, gone, texts, risk } = current;
  const listings: [SetListing, string][] = [
    ['similar', 'Find similar'],
    ['members', `Members (${formatCount(members)})`],
    ['dismissed', `Dismissed (${formatCount(dismissed)})`],
  ];
  return (
    <>
      <p>
        {plural(members, 'member')}, {formatCount(reviewed)} reviewed, {formatCount(failed)} failed
        {gone > 0 && `, ${formatCount(gone)} more gone from the corpus`}.{' '}
        {!risk && members > 0 && 'Review it to learn its risk.'}
        {risk && (
          <>
            Risk <Estimate value={risk} />
          </>
        )}
      </p>
      {texts.map((text) => (
        <p class="typed">
          <span class="muted">Typed:</span> {text}
          <QuietButton icon="close" title={`Remove ${text}`} onClick={() => void onChange({ forgetTexts: [text] })} />
        </p>
      ))}
      <div class="controls">
        {listings.map(([listing, title]) => (
          <QuietButton pressed={showing === listing} onClick={() => onShow(listing)}>
            {title}
          </QuietButton>
        ))}
        <QuietButton icon="eye" disabled={members === 0} onClick={() => void host.run('reviewSet', name)}>
          Review set
        </QuietButton>
        <QuietButton icon="beaker" onClick={() => void host.run('addBehaviourTest', name)}>
          Add a test
        </QuietButton>
        <QuietButton icon="trash" title="Delete set" onClick={() => void host.run('deleteSet', name)} />
      </div>
    </>
  );
}

export function SetPanel(props: Props): VNode {
  const { sets, current, onChoose, onCreate } = props;
  const [isCreating, setCreating] = useState(false);
  async function create(name: string, change: SetChange): Promise<boolean> {
    const made = await onCreate(name, change);
    setCreating(!made);
    return made;
  }
  return (
    <section class="box" aria-label="Sets">
      {current ? (
        <div class="controls">
          <Choice label="Set" value={current.name} options={sets.map(({ name }) => name)} onChange={onChoose} />
          <QuietButton icon="add" pressed={isCreating} onClick={() => setCreating(!isCreating)}>
            New set
          </QuietButton>
        </div>
      ) : (
        <p class="muted">A set holds the examples of one concept. Name one, then add what you find to it.</p>
      )}
      {current && !isCreating ? <CurrentSet {...props} current={current} /> : <NewSet onCreate={create} />}
    </section>
  );
}
