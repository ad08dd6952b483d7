import { isDeepStrictEqual } from 'node:util';
import type { Answer } from '../../core/review/answer';
import type { Task } from '../../core/task';
import type { ReviewOptions, ReviewSnapshot } from '../../core/views/review';
import type { ReviewPageView, ReviewScreen } from '../../core/views/review-page';
import type { Page } from '../page';
import { withProgress } from '../progress';
import { Stopwatch } from './stopwatch';

export interface ReviewPageState {
  options: ReviewOptions;
  /** The id of a crash that is being looked at, in front of the review. */
  crash?: string;
}

export type ReviewPage = Page<ReviewPageView, ReviewPageState>;

/** An engine call that moves the review under way. */
export type ReviewStep = (task: Task) => Promise<ReviewSnapshot>;

function onShow({ crash, snapshot }: Partial<ReviewScreen> = {}): unknown[] {
  const { id, input, output, prediction } = crash ?? snapshot?.offer?.execution ?? {};
  return [id, input, output, prediction, snapshot?.offer?.comparison];
}

/** The review behind one page. It does one thing at a time, and starts the engine's session again if that is lost. */
export class Review {
  screen?: ReviewScreen;
  private readonly stopwatch = new Stopwatch(() => performance.now());
  private queue: Promise<unknown> = Promise.resolve();
  private sent?: ReviewScreen;
  private turn = 0;
  private started = false;

  constructor(private readonly page: ReviewPage) {
    const { corpus, panel } = page;
    page.subscriptions.push(
      corpus.onDidEndWorker(() => (this.started = false)),
      corpus.onDidChange(() => {
        // A failure to read the corpus is reported by whatever read it.
        if (panel.visible && this.screen && corpus.known) this.inTurn(() => this.showCurrent()).catch(() => {});
      }),
      panel.onDidChangeViewState(() => panel.visible || this.stopwatch.setRunning(false)),
    );
  }

  /** Shows whatever is current, to a page that has nothing. */
  refresh(): Promise<void> {
    this.sent = undefined;
    return this.inTurn(() => this.showCurrent());
  }

  /** Leaves any crash, starts another run if there are options, and then takes the step. */
  move({ options, step }: { options?: ReviewOptions; step?: ReviewStep }): Promise<void> {
    return this.inTurn(async () => {
      const current = await (options ? this.start(options) : this.resume());
      this.page.state = { options: options ?? this.page.state.options };
      try {
        this.show({ snapshot: step ? await withProgress('Choosing executions', step) : current });
      } catch (error) {
        this.show({ snapshot: current });
        throw error;
      } finally {
        if (this.page.panel.active) this.page.notify('takeFocus');
      }
    });
  }

  showCrash(id: string): Promise<void> {
    return this.inTurn(() => {
      this.page.state = { ...this.page.state, crash: id };
      return this.showCurrent();
    });
  }

  answer(turn: number, answer: Answer): Promise<void> {
    const { ms } = this.stopwatch;
    return this.write(turn, () => this.page.corpus.engine.call('answer', { answer, ms }));
  }

  undo(): Promise<void> {
    return this.write(this.turn, () => this.page.corpus.engine.call('undo'));
  }

  private write(turn: number, change: () => Promise<ReviewSnapshot>): Promise<void> {
    return this.inTurn(async () => {
      if (!this.started) await this.showCurrent();
      if (turn !== this.turn) return;
      try {
        this.show({ snapshot: await change() }, true);
      } catch (error) {
        // The corpus may have changed, or the worker ended. The reviewer is told, and shown what is current now.
        await this.showCurrent().catch(() => {});
        throw error;
      }
      this.page.corpus.changed();
    });
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(work);
    this.queue = Promise.allSettled([done]);
    return done;
  }

  private async showCurrent(): Promise<void> {
    const { corpus, state } = this.page;
    if (state.crash === undefined) return this.show({ snapshot: await this.resume() });
    await corpus.overview();
    const execution = await corpus.engine.call('execution', { id: state.crash }).catch(() => undefined);
    if (execution?.crash) return this.show({ crash: execution });
    // It no longer crashes, since the corpus was captured again.
    this.page.state = { options: state.options };
    this.show({ snapshot: await this.resume() });
  }

  private resume(): Promise<ReviewSnapshot> {
    return this.started ? this.page.corpus.engine.call('reviewSnapshot') : this.start(this.page.state.options);
  }

  private async start(options: ReviewOptions): Promise<ReviewSnapshot> {
    const { corpus } = this.page;
    await corpus.overview();
    const snapshot = await withProgress(`Preparing the review of ${corpus.name}`, (task) =>
      corpus.engine.call('startReview', options, task),
    );
    this.started = true;
    // The overview gives the estimate of the strategy in use.
    corpus.changed();
    return snapshot;
  }

  private show(
    what: { snapshot: ReviewSnapshot } | { crash: NonNullable<ReviewScreen['crash']> },
    isNew = false,
  ): void {
    const { corpus, panel, state } = this.page;
    if (isNew || !isDeepStrictEqual(onShow(what), onShow(this.screen))) {
      this.turn++;
      this.stopwatch.reset();
    }
    this.stopwatch.setRunning(panel.visible);
    this.screen = { ...what, turn: this.turn, corpus: corpus.name, budget: state.options.budget } as ReviewScreen;
    if (!isDeepStrictEqual(this.screen, this.sent)) this.page.notify('show', (this.sent = this.screen));
  }
}
