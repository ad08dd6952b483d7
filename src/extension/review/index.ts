import { memoize } from '../../core/base/collections';
import type { ReviewOptions } from '../../core/review/session/views';
import type { ReviewStep } from '../../node/engine/protocol';
import { unpack } from '../../protocol/channel';
import { DEFAULT_PREFERENCES, type Preferences, type ReviewPageHost, type ReviewPageView } from '../../protocol/review';
import type { App } from '../app/app';
import type { OpenCorpus } from '../app/open-corpus';
import { Pages } from '../app/page';
import { pickCorpus, pickExecution, runCommand, type Target } from '../app/pick';
import { askBudget, askOptions, completeOptions } from './options';
import { Review, type ReviewPage, type ReviewPageState } from './review';

const PREFERENCES_KEY = 'reviewPreferences';

/** All that the page can make the extension do. */
function serveReview({ context, documents }: App, page: ReviewPage, review: Review): ReviewPageHost {
  const { corpus } = page;
  return {
    load: () => ({
      preferences: { ...DEFAULT_PREFERENCES, ...context.globalState.get<Preferences>(PREFERENCES_KEY) },
      focused: page.panel.active,
    }),
    refresh() {
      corpus.allowRetry();
      return review.refresh();
    },
    answer: (turn, answer) => review.answer(turn, answer),
    undo: () => review.undo(),
    moreLikeThis: (id) => review.move({ step: { method: 'moreLikeThis', params: { id } } }),
    leaveCrash: () => review.move({}),
    async reviewMore(choice) {
      const { options } = page.state;
      const budget = choice === 'ask' ? await askBudget(corpus) : options.budget;
      await review.move({ options: completeOptions(corpus, { ...options, budget, run: undefined }) });
    },
    async openInEditor(what) {
      const { id, snapshot } = review.shown ?? {};
      if (id === undefined) return;
      const comparison = what === 'comparison' && snapshot && unpack(snapshot).offer?.comparison;
      const output = { corpus, id, side: 'output' as const };
      if (what === 'diff') await documents.diff({ corpus, id, side: 'input' }, output, `${id}: input and output`);
      else if (what !== 'comparison') await documents.show({ corpus, id, side: what });
      else if (comparison) {
        await documents.diff(
          { name: comparison.title, content: comparison.output },
          output,
          `${id}: ${comparison.title}`,
        );
      }
    },
    showDashboard: () => runCommand('showDashboard', corpus),
    exportReport: () => runCommand('exportReport', corpus),
    prefer: async (preferences) => context.globalState.update(PREFERENCES_KEY, preferences),
  };
}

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
