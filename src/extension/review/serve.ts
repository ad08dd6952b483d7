import { unpack } from '../../core/views/packed';
import { DEFAULT_PREFERENCES, type Preferences, type ReviewPageHost } from '../../core/views/review-page';
import type { App } from '../app';
import { runCommand } from '../pick';
import { askBudget, completeOptions } from './options';
import type { Review, ReviewPage } from './review';

const PREFERENCES_KEY = 'reviewPreferences';

/** All that the page can make the extension do. */
export function serveReview({ context, documents }: App, page: ReviewPage, review: Review): ReviewPageHost {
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
