import { isDeepStrictEqual } from 'node:util';
import { Stopwatch, type Task } from '../../core/base/task';
import type { Api, ParamsOf, ResultOf } from '../../node/engine/protocol';
import type { Screen } from '../../node/engine/snapshot';
import type { PackedScreen, ReviewPageView } from '../../protocol/review';
import type { Answer } from '../../protocol/types';
import { withProgress } from '../app/dialogs';
import type { Page } from '../app/page';
import { usualBudget } from './options';

/** The engine's position, which outlives a reload of the window and the end of a worker. */
export type ReviewPage = Page<ReviewPageView, { position?: string }>;

/** Passes one page's acts to the engine, one at a time, and shows what comes back. */
export class Review {
  shown?: Screen;
  private readonly stopwatch = new Stopwatch(() => performance.now());
  private queue: Promise<unknown> = Promise.resolve();
  private sent?: PackedScreen;
  private turn = 0;

  constructor(private readonly page: ReviewPage) {
    const { corpus, panel } = page;
    page.subscriptions.push(
      corpus.onDidChange(() => {
        // A failure to read the corpus is reported by whatever read it.
        if (panel.visible && this.shown && corpus.known) this.inTurn(() => this.call()).catch(() => {});
      }),
      panel.onDidChangeViewState(() => panel.visible || this.stopwatch.setRunning(false)),
    );
  }

  /** Shows whatever is current, to a page that has nothing. */
  async refresh(): Promise<void> {
    const { page } = this;
    this.sent = undefined;
    await this.inTurn(() =>
      page.state.position === undefined
        ? this.prepare('continueReview', { budget: usualBudget(page.corpus) })
        : this.shown
          ? this.call()
          : this.prepare(),
    );
  }

  /** Changes what is under review. */
  async move<M extends keyof Api>(method: M, params?: ParamsOf<M>): Promise<void> {
    const { page } = this;
    try {
      await this.inTurn(() => this.orShowCurrent(this.prepare(method, params)));
    } finally {
      if (page.panel.active) page.notify('takeFocus');
    }
  }

  async answer(turn: number, answer: Answer): Promise<void> {
    const { ms } = this.stopwatch;
    await this.inTurn(async () => turn === this.turn && this.write('answer', { answer, ms }));
  }

  async undo(): Promise<string> {
    return (await this.inTurn(() => this.write('undo'))).what;
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work);
    this.queue = Promise.allSettled([done]);
    return done;
  }

  /** For a call that may be slow. */
  private async prepare<M extends keyof Api>(method?: M, params?: ParamsOf<M>): Promise<unknown> {
    const { corpus } = this.page;
    await corpus.overview();
    const result = await withProgress(`Preparing the review of ${corpus.name}`, (task) =>
      this.call(method, params, task),
    );
    // The overview gives the estimate of the strategy in use.
    corpus.changed();
    return result;
  }

  private write<M extends 'answer' | 'undo'>(method: M, params?: ParamsOf<M>): Promise<ResultOf<Api[M]>> {
    return this.orShowCurrent(this.call(method, params)).finally(() => this.page.corpus.changed());
  }

  /** After an error, the reviewer is told, and is shown what is current: the corpus may have changed meanwhile. */
  private orShowCurrent<T>(work: Promise<T>): Promise<T> {
    return work.catch(async (error) => {
      if (this.shown) await this.call().catch(() => {});
      throw error;
    });
  }

  private async call<M extends keyof Api>(method?: M, params?: ParamsOf<M>, task?: Task): Promise<ResultOf<Api[M]>> {
    const { page } = this;
    const { result, ...shown } = await page.corpus.engine.review(
      { position: page.state.position, method, params },
      task,
    );
    const { position, snapshot, crash, sight } = shown;
    if (position !== page.state.position) page.state = { position };
    if (method === 'answer' || sight !== this.shown?.sight) {
      this.turn++;
      this.stopwatch.reset();
    }
    this.stopwatch.setRunning(page.panel.visible);
    this.shown = shown;
    const screen = { snapshot, crash, turn: this.turn, corpus: page.corpus.name };
    if (!isDeepStrictEqual(screen, this.sent)) page.notify('show', (this.sent = screen));
    return result;
  }
}
