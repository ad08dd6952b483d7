import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Task } from '../../core/base/task';
import type { Answer } from '../../core/review/log/entries';
import { SIMILAR_EXECUTIONS, type ReviewOptions } from '../../core/review/session/views';
import type { ReviewStep } from '../../node/engine/protocol';
import type { ReviewReply } from '../../node/engine/review';
import type { PackedScreen, ReviewPageView } from '../../protocol/review';
import { withProgress } from '../app/dialogs';
import type { Page } from '../app/page';

export class Stopwatch {
  private before = 0;
  private since?: number;

  constructor(private readonly now: () => number) {}

  get ms(): number {
    return this.before + (this.since === undefined ? 0 : this.now() - this.since);
  }

  setRunning(running: boolean): void {
    this.before = this.ms;
    this.since = running ? this.now() : undefined;
  }

  reset(): void {
    this.setRunning(this.since !== undefined);
    this.before = 0;
  }
}

/** What is left of a request for executions out of turn, once one is answered and the next is on show. */
export function remainderOf(step: ReviewStep, answered: string, next?: string): ReviewStep {
  switch (step.method) {
    case 'reviewOutOfTurn':
    case 'reviewViolations':
      return {
        ...step,
        params: { ...step.params, ids: step.params.ids?.filter((id) => id !== answered) },
      } as ReviewStep;
    case 'reviewChanges':
      // A group of changes is named by a member that awaits review.
      return step.params.id === undefined ? step : { ...step, params: { id: next } };
    case 'moreLikeThis': {
      const { id, count = SIMILAR_EXECUTIONS } = step.params;
      return id === answered ? step : { ...step, params: { id, count: count - 1 } };
    }
    default:
      return step;
  }
}

export interface ReviewPageState {
  options: ReviewOptions;
  /** What is left of the reviewer's last request, to be asked for again if the window reloads or the worker ends. */
  request?: ReviewStep;
  /** The id of a crash that is being looked at, in front of the review. */
  crash?: string;
}

export type ReviewPage = Page<ReviewPageView, ReviewPageState>;

type Shown = Pick<ReviewReply, 'id' | 'sight'> & Pick<PackedScreen, 'snapshot' | 'crash'>;

/** The review behind one page. It does one thing at a time, and starts the engine's session again if that is lost. */
export class Review {
  shown?: Shown;
  private readonly stopwatch = new Stopwatch(() => performance.now());
  private queue: Promise<unknown> = Promise.resolve();
  private sent?: PackedScreen;
  private turn = 0;
  private started = false;
  private stamp?: string;

  constructor(private readonly page: ReviewPage) {
    const { corpus, panel } = page;
    page.subscriptions.push(
      corpus.onDidEndWorker(() => (this.started = false)),
      corpus.onDidChange(() => {
        // A failure to read the corpus is reported by whatever read it.
        if (panel.visible && this.shown && corpus.known) this.inTurn(() => this.showCurrent()).catch(() => {});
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
    const { page } = this;
    return this.inTurn(async () => {
      let current = await (options ? this.start(options) : this.resume());
      page.state = options ? { options } : { ...page.state, crash: undefined };
      try {
        if (!step) return;
        current = await withProgress('Choosing executions', (task) => this.take(step, task));
        page.state = { ...page.state, request: step };
      } finally {
        this.showReply(current);
        if (page.panel.active) page.notify('takeFocus');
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
    return this.write(turn, async () => {
      const reply = await this.take({ method: 'answer', params: { answer, ms } });
      const { state } = this.page;
      if (state.request) this.page.state = { ...state, request: remainderOf(state.request, answer.id, reply.id) };
      return reply;
    });
  }

  undo(): Promise<void> {
    return this.write(this.turn, () => this.take({ method: 'undo' }));
  }

  private take(step: ReviewStep, task?: Task): Promise<ReviewReply> {
    return this.page.corpus.engine.review(step, task);
  }

  private write(turn: number, change: () => Promise<ReviewReply>): Promise<void> {
    return this.inTurn(async () => {
      if (!this.started) await this.showCurrent();
      if (turn !== this.turn) return;
      try {
        this.showReply(await this.afterRereading(await change()), true);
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
    const id = state.crash;
    if (id !== undefined) {
      if (await corpus.hasCrash(id)) {
        const crash = await corpus.engine.pack('execution', { id });
        return this.show({ id, crash, sight: hash('sha1', crash) });
      }
      // It no longer crashes, since the corpus was captured again.
      this.page.state = { ...state, crash: undefined };
    }
    this.showReply(await this.resume());
  }

  private async resume(): Promise<ReviewReply> {
    if (this.started) return this.afterRereading(await this.take({ method: 'reviewSnapshot' }));
    return this.requestAgain(await this.start(this.page.state.options));
  }

  private async afterRereading(reply: ReviewReply): Promise<ReviewReply> {
    return reply.stamp === this.stamp ? reply : this.requestAgain(reply);
  }

  private async requestAgain(reply: ReviewReply): Promise<ReviewReply> {
    const { request } = this.page.state;
    // What it asked for may have been judged or removed meanwhile, and then the strategy chooses.
    return request ? this.take(request).catch(() => reply) : reply;
  }

  private async start(options: ReviewOptions): Promise<ReviewReply> {
    const { corpus } = this.page;
    await corpus.overview();
    const reply = await withProgress(`Preparing the review of ${corpus.name}`, (task) =>
      this.take({ method: 'startReview', params: options }, task),
    );
    this.started = true;
    // The overview gives the estimate of the strategy in use.
    corpus.changed();
    return reply;
  }

  private showReply({ isRequested, stamp, ...shown }: ReviewReply, isNew = false): void {
    this.stamp = stamp;
    this.show(shown, isNew);
    if (!isRequested && this.page.state.request) this.page.state = { ...this.page.state, request: undefined };
  }

  private show(shown: Shown, isNew = false): void {
    const { corpus, panel, state } = this.page;
    const { snapshot, crash, sight } = shown;
    if (isNew || sight !== this.shown?.sight) {
      this.turn++;
      this.stopwatch.reset();
    }
    this.stopwatch.setRunning(panel.visible);
    this.shown = shown;
    const screen = { snapshot, crash, turn: this.turn, corpus: corpus.name, budget: state.options.budget };
    if (!isDeepStrictEqual(screen, this.sent)) this.page.notify('show', (this.sent = screen));
  }
}
