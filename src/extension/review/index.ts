import { memoize } from '../../core/base/collections';
import { unpack } from '../../protocol/channel';
import { DEFAULT_PREFERENCES, type Preferences, type ReviewPageHost, type ReviewPageView } from '../../protocol/review';
import type { ReviewOptions, ReviewRequest } from '../../protocol/types';
import type { App } from '../app/app';
import type { OpenCorpus } from '../app/open-corpus';
import { Pages } from '../app/page';
import { pickCorpus, pickExecution, runCommand, type Target } from '../app/pick';
import { askBudget, askOptions, usualBudget } from './options';
import { Review, type ReviewPage } from './review';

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
    moreLikeThis: (id) => review.move('moreLikeThis', { id }),
    leaveCrash: () => review.move('leaveCrash'),
    reviewMore: async (choice) =>
      review.move('reviewMore', choice === 'ask' ? { budget: await askBudget(corpus) } : {}),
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
    new Pages<ReviewPageHost, ReviewPageView, ReviewPage['state']>(app, {
      name: 'review',
      title: ({ name }) => `Review: ${name}`,
      serve: (page) => serveReview(app, page, reviewOf(page)),
    }),
);

const reviewFor = (app: App, corpus: OpenCorpus): Review => reviewOf(pagesOf(app).show(corpus, {}));

/** Brings up the review's page, with what is asked for or else the strategy's choice. */
export function showInReview(app: App, corpus: OpenCorpus, request?: ReviewRequest): Promise<void> {
  const budget = usualBudget(corpus);
  return reviewFor(app, corpus).move('continueReview', { budget, request });
}

/** Unless `options` says otherwise, the run has the budget in the settings. */
export function startRun(app: App, corpus: OpenCorpus, options: Partial<ReviewOptions>): Promise<void> {
  const budget = 'budget' in options ? options.budget : usualBudget(corpus);
  return reviewFor(app, corpus).move('startReview', { ...options, budget });
}

export function reviewFeature(app: App): void {
  pagesOf(app);

  app.command('carial.startReview', async (target?: Target, options?: Partial<ReviewOptions>) => {
    const corpus = await pickCorpus(app, target);
    await (options ? startRun(app, corpus, options) : showInReview(app, corpus));
  });

  app.command('carial.startReviewWithOptions', async (target?: Target) => {
    const corpus = await pickCorpus(app, target);
    await startRun(app, corpus, await askOptions(corpus));
  });

  app.command('carial.reviewExecution', async (target?: Target, how?: { settles?: boolean }) => {
    const { corpus, id } = await pickExecution(app, target);
    await showInReview(app, corpus, { kind: 'chosen', ids: [id], settles: how?.settles });
  });
}
