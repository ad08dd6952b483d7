import { memoize } from '../../core/collections';
import type { ReviewOptions } from '../../core/views/review';
import type { ReviewPageHost, ReviewPageView } from '../../core/views/review-page';
import type { ReviewStep } from '../../node/engine/protocol';
import type { App } from '../app';
import type { OpenCorpus } from '../corpora/open-corpus';
import { Pages } from '../page';
import { pickCorpus, pickExecution, type Target } from '../pick';
import { askOptions, completeOptions } from './options';
import { Review, type ReviewPage, type ReviewPageState } from './review';
import { serveReview } from './serve';

const reviewOf = memoize((page: ReviewPage) => new Review(page));

const pagesOf = memoize(
  (app: App) =>
    new Pages<ReviewPageHost, ReviewPageView, ReviewPageState>(app, {
      name: 'review',
      title: ({ name }) => `Review: ${name}`,
      serve: (page) => serveReview(app, page, reviewOf(page)),
    }),
);

/**
 * Brings up the review page, and takes the step. A review is under way by then: a new run
 * if there are `options`, or else the one on the page, unless that covers only part of the corpus.
 */
export function showInReview(
  app: App,
  corpus: OpenCorpus,
  step?: ReviewStep,
  options?: Partial<ReviewOptions>,
): Promise<void> {
  const fresh = completeOptions(corpus, options);
  const page = pagesOf(app).show(corpus, { options: fresh });
  return reviewOf(page).move({ step, options: options || page.state.options.scope ? fresh : undefined });
}

export function reviewFeature(app: App): void {
  const pages = pagesOf(app);

  app.command('carial.startReview', async (target?: Target, options?: Partial<ReviewOptions>) => {
    const corpus = await pickCorpus(app, target);
    const page = pages.of(corpus);
    const { shown } = page ? reviewOf(page) : {};
    // A run with budget left carries on, with the strategy's own choice.
    if (options || shown?.id === undefined) return showInReview(app, corpus, undefined, options ?? (shown && {}));
    return showInReview(app, corpus, { method: 'reviewOutOfTurn', params: { ids: [] } });
  });

  app.command('carial.startReviewWithOptions', async (target?: Target) => {
    const corpus = await pickCorpus(app, target);
    await showInReview(app, corpus, undefined, await askOptions(corpus));
  });

  app.command('carial.reviewExecution', async (target?: Target, how?: { settles?: boolean }) => {
    const { corpus, id } = await pickExecution(app, target);
    if (await corpus.hasCrash(id)) {
      return reviewOf(pages.show(corpus, { options: completeOptions(corpus), crash: id })).showCrash(id);
    }
    return showInReview(app, corpus, { method: 'reviewOutOfTurn', params: { ids: [id], settles: how?.settles } });
  });
}
