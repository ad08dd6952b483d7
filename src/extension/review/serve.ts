import * as vscode from 'vscode';
import { DEFAULT_PREFERENCES, type Preferences, type ReviewPageHost } from '../../core/views/review-page';
import type { App } from '../app';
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
    moreLikeThis: (id) => review.move({ step: (task) => corpus.engine.call('moreLikeThis', { id }, task) }),
    leaveCrash: () => review.move({}),
    async reviewMore(choice) {
      const { options } = page.state;
      const budget = choice === 'ask' ? await askBudget(corpus) : options.budget;
      await review.move({ options: completeOptions(corpus, { ...options, budget, run: undefined }) });
    },
    async openInEditor(what) {
      const { crash, snapshot } = review.screen ?? {};
      const id = (crash ?? snapshot?.offer?.execution)?.id;
      if (id === undefined) return;
      const comparison = snapshot?.offer?.comparison;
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
    showDashboard: async () => void (await vscode.commands.executeCommand('carial.showDashboard', corpus)),
    exportReport: async () => void (await vscode.commands.executeCommand('carial.exportReport', corpus)),
    prefer: async (preferences) => context.globalState.update(PREFERENCES_KEY, preferences),
  };
}
