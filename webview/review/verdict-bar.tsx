import type { VNode } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import { regionName } from '../../src/core/base/format';
import { newForm, subjectOf } from '../../src/protocol/failure-form';
import type { Answer, ReviewSnapshot } from '../../src/protocol/types';
import { Button, QuietButton } from '../shared/controls';
import { savedDraft, saveDraft } from '../shared/host';
import { useKeys } from '../shared/keys';
import { FailureForm, type Draft } from './failure-form';
import { Attempt, host } from './host';

/** Nobody judges what has been on the screen for less: such a press was meant for the execution before. */
const GLANCE_MS = 120;

const newDraft = (snapshot: ReviewSnapshot): Draft => ({
  ...newForm(subjectOf(snapshot)),
  id: snapshot.offer!.execution.id,
  failing: false,
  typed: '',
});

function describe({ id, verdict, unsure, symptoms, label }: Answer): string {
  const detail = symptoms ? regionName(symptoms) : label;
  const verb = { pass: 'passed', fail: 'failed', skip: 'skipped' }[verdict];
  return `${id} ${verb}${unsure ? ', unsure' : ''}${detail ? `: ${detail}` : ''}`;
}

/** Whether this turn has been on the screen long enough to be judged. The first that the page shows is, at once. */
function useSeen(turn: number): boolean {
  const [seen, setSeen] = useState(turn);
  useEffect(() => {
    const timer = setTimeout(() => setSeen(turn), GLANCE_MS);
    return () => clearTimeout(timer);
  }, [turn]);
  return seen === turn;
}

export function VerdictBar(props: { turn: number; snapshot: ReviewSnapshot; outcome: string }): VNode {
  const { turn, snapshot, outcome } = props;
  const { offer, canUndo } = snapshot;
  const attempt = useContext(Attempt);
  const seen = useSeen(turn);
  const sending = useRef(false);
  const savedTurn = useRef<number>(undefined);
  const [kept, keep] = useState(() => ({
    turn,
    draft: [savedDraft<Draft>()].find((one) => one?.id === offer?.execution.id),
  }));
  const draft =
    offer && (kept.turn === turn && kept.draft?.id === offer.execution.id ? kept.draft : newDraft(snapshot));
  // The screen moved on by itself under an open form. The reviewer may still be typing, and a letter must give no verdict.
  const displaced =
    kept.turn !== turn && kept.turn !== savedTurn.current && kept.draft?.failing ? kept.draft : undefined;
  const isSame = displaced !== undefined && displaced.id === offer?.execution.id;
  const goOn = (): void => setDraft(isSame ? displaced : undefined);

  function setDraft(next?: Draft): void {
    saveDraft(next);
    keep({ turn, draft: next });
  }

  async function send(call: () => Promise<unknown>, said?: string): Promise<void> {
    if (sending.current) return;
    sending.current = true;
    savedTurn.current = turn;
    if (await attempt(call(), said)) setDraft(undefined);
    else savedTurn.current = undefined;
    sending.current = false;
  }

  const save = (given: Answer): void => void send(() => host.answer(turn, given), describe(given));
  // A failure takes several presses, so only a one-key answer can be a stray.
  const answer = (given: Answer): void => void (seen && save(given));
  const undo = (): void => void (canUndo && send(async () => `Took back ${await host.undo()}`));
  const actions = draft && {
    p: () => answer({ id: draft.id, verdict: 'pass', unsure: draft.unsure }),
    f: () => void (sending.current || setDraft({ ...draft, failing: true })),
    s: () => answer({ id: draft.id, verdict: 'skip' }),
    '?': () => setDraft({ ...draft, unsure: !draft.unsure }),
    m: () => void attempt(host.moreLikeThis(draft.id), `Executions like ${draft.id} come next`),
  };
  useKeys(displaced ? { Escape: goOn } : draft?.failing ? {} : { ...actions, u: undo });

  if (displaced)
    return (
      <div class="bar">
        <Button shortcut="Escape" onClick={goOn}>
          {isSame ? 'Back to the form' : 'Go on'}
        </Button>
        <span role="alert">
          {isSame
            ? `${displaced.id} changed while you were describing it. Look at it again.`
            : `The review moved on while you were describing ${displaced.id}, so that verdict was not saved.`}
        </span>
      </div>
    );
  if (draft?.failing)
    return <FailureForm subject={subjectOf(snapshot)} draft={draft} onChange={setDraft} onSave={save} />;
  return (
    <div class="bar">
      {draft && actions && (
        <>
          <Button shortcut="P" unavailable={!seen} onClick={actions.p}>
            Pass
          </Button>
          <Button shortcut="F" unavailable={!seen} onClick={actions.f}>
            Fail
          </Button>
          <Button secondary shortcut="S" unavailable={!seen} onClick={actions.s}>
            Skip
          </Button>
          <QuietButton
            shortcut="?"
            pressed={Boolean(draft.unsure)}
            title="The next verdict weighs less"
            onClick={actions['?']}
          >
            Unsure
          </QuietButton>
          <QuietButton shortcut="M" title="Review similar executions after this one" onClick={actions.m}>
            More like this
          </QuietButton>
        </>
      )}
      <QuietButton shortcut="U" disabled={!canUndo} onClick={undo}>
        Undo
      </QuietButton>
      <span class="outcome muted" role="status">
        {outcome}
      </span>
      {offer && <p class="advice muted">{snapshot.advice}</p>}
    </div>
  );
}
