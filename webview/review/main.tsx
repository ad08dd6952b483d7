import { render, type VNode } from 'preact';
import { useCallback, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../src/core/base/errors';
import type { OfferView } from '../../src/protocol/types';
import type { Preferences, ReviewScreen } from '../../src/protocol/review';
import { Button } from '../shared/controls';
import { isCancellation } from '../shared/host';
import { useKeys } from '../shared/keys';
import { Evidence } from './evidence';
import { Attempt, host, listener } from './host';
import { Done, Progress } from './progress';
import { VerdictBar } from './verdict-bar';
import '../shared/base.css';
import './review.css';

function ReviewPage({ preferred }: { preferred: Preferences }): VNode {
  const [screen, setScreen] = useState<ReviewScreen>();
  const [preferences, setPreferences] = useState(preferred);
  const [problem, setProblem] = useState<string>();
  /** What the last act did, so that a slip of the finger is noticed. */
  const [outcome, setOutcome] = useState('');

  const attempt = useCallback(async (work: Promise<unknown>, said?: string): Promise<boolean> => {
    setProblem(undefined);
    try {
      const result = await work;
      const outcome = typeof result === 'string' ? result : said;
      if (outcome) setOutcome(outcome);
      return true;
    } catch (error) {
      if (!isCancellation(error)) setProblem(messageOf(error));
      return false;
    }
  }, []);

  function start(): void {
    setProblem(undefined);
    host.refresh().catch((error) => setProblem(messageOf(error)));
  }

  useLayoutEffect(() => {
    let hasShown = false;
    listener.onScreen = (shown) => {
      // Whatever kept the review from starting is past.
      if (!hasShown) setProblem(undefined);
      hasShown = true;
      setScreen(shown);
    };
    start();
  }, []);

  const { snapshot, crash } = screen ?? {};
  // The same turn keeps the same objects, and with them its colours, diff and scroll position.
  const offer = useMemo(
    (): OfferView | undefined => (crash ? { execution: crash, why: '', highlights: [] } : snapshot?.offer),
    [screen?.turn],
  );
  const leaveCrash = (): void => void attempt(host.leaveCrash());
  useKeys({ b: crash && leaveCrash });

  function prefer(changed: Partial<Preferences>): void {
    setPreferences({ ...preferences, ...changed });
    void attempt(host.prefer({ ...preferences, ...changed }));
  }

  // It is most of the page, so a message below it does not draw it again.
  const evidence = useMemo(
    () =>
      screen &&
      offer && (
        <Evidence
          turn={screen.turn}
          offer={offer}
          verdict={snapshot?.offer?.execution.verdict}
          why={snapshot?.offer?.why}
          preferences={preferences}
          prefer={prefer}
        />
      ),
    [screen, preferences],
  );

  return (
    <Attempt.Provider value={attempt}>
      <main class="review">
        {screen && snapshot && <Progress corpus={screen.corpus} snapshot={snapshot} />}
        {evidence}
        {screen?.snapshot?.done && <Done snapshot={screen.snapshot} />}
        {problem && (
          <p class="alert" role="alert">
            {problem}
          </p>
        )}
        {!screen && (
          <div class="waiting">
            <h1>{problem ? 'The review could not start' : 'Preparing the review…'}</h1>
            {problem && <Button onClick={start}>Try again</Button>}
          </div>
        )}
        {screen && snapshot && <VerdictBar turn={screen.turn} snapshot={snapshot} outcome={outcome} />}
        {crash && (
          <div class="bar">
            <Button secondary shortcut="B" onClick={leaveCrash}>
              Back to the review
            </Button>
            <span class="muted">A crash is set aside, and takes no verdict.</span>
          </div>
        )}
      </main>
    </Attempt.Provider>
  );
}

void host.load().then(({ preferences, focused }) => {
  render(<ReviewPage preferred={preferences} />, document.body);
  if (focused) window.focus();
});
