import { Option, type Command } from 'commander';
import { LINKAGES } from '../../core/analysis/tree/linkages';
import { parseBudget } from '../../core/base/command-line';
import { lookUp, parseJson } from '../../core/base/errors';
import { PROFILE_KINDS } from '../../core/corpus/profile-key';
import type { Answer } from '../../core/review/log/entries';
import type { ReviewOptions } from '../../core/review/session/views';
import { STRATEGIES } from '../../core/strategies';
import type { Engine } from '../../node/engine/engine';
import { reviewApi } from '../../node/engine/review';
import { splitLines, withoutNulls } from '../../node/files/lines';
import { corpusCommand, examples, openEngine, wholeNumber, type CorpusOptions } from '../common/options';
import { printJson } from '../common/output';
import { reviewInTerminal } from '../review/terminal';

/** Lets a program be the reviewer. Each message is sent only when the answer before it is on disk. */
export async function reviewOverStdio(engine: Engine): Promise<void> {
  const answers = splitLines(process.stdin, 'standard input');
  const send = (message: object): void => printJson({ ...message, ...reviewApi.reviewEstimate(engine) }, 0);
  const finish = (reason: string): void => send({ type: 'done', reason, advice: reviewApi.advice(engine) });
  try {
    for (;;) {
      const turn = reviewApi.nextTurn(engine);
      if (turn.done) return finish(turn.done);
      send({ type: 'next', ...turn });
      const offeredAt = performance.now();
      const line = await answers.next();
      if (line.done) {
        engine.log.refresh();
        return finish('end-of-input');
      }
      const [text, place] = line.value;
      const answer = withoutNulls(parseJson(text, place)) as Answer;
      reviewApi.answer(engine, { answer, ms: performance.now() - offeredAt, place });
    }
  } finally {
    process.stdin.destroy();
  }
}

type Options = CorpusOptions & Omit<ReviewOptions, 'run' | 'scope'> & { stdio?: boolean; first?: string[] };

async function review(folder: string, options: Options): Promise<void> {
  const { strategy, budget, seed, linkage, profile, split } = options;
  // Mistakes in the command are reported before a large corpus is read.
  if (strategy !== undefined) lookUp(STRATEGIES, strategy, 'strategy');
  if (budget !== undefined) parseBudget(budget);
  const engine = await openEngine(folder, options);
  const request = options.first && { kind: 'chosen' as const, ids: options.first };
  await reviewApi.startReview(engine, { strategy, budget, seed, linkage, profile, split, request });
  await (options.stdio ? reviewOverStdio(engine) : reviewInTerminal(engine));
}

export function reviewCommand(program: Command): void {
  corpusCommand(program, 'review', 'read the executions that are most worth reading, and give each a verdict')
    .option('--stdio', 'let a program be the reviewer, with one JSON object a line')
    .option(
      '--strategy <name>',
      `one of ${Object.keys(STRATEGIES).join(', ')} (default: the one that suits the corpus)`,
    )
    .option('--budget <amount>', 'a share of the review cost (10%), a time (30m) or a count of reviews (100)')
    .option('--seed <number>', 'the same seed and answers give the same review (default: 1)', wholeNumber)
    .addOption(new Option('--linkage <name>', "the cluster tree's linkage").choices(Object.keys(LINKAGES)))
    .addOption(new Option('--profile <kind>', 'what the cluster tree compares').choices(PROFILE_KINDS))
    .option('--split <part>', "2/3 takes the second of three reviewers' parts of the executions and the budget")
    .option('--first <ids...>', 'review these executions first, even if they have a verdict')
    .addHelpText(
      'after',
      examples('carial review corpus --budget 30m', 'carial review corpus --stdio --budget 10% --seed 7'),
    )
    .action(review);
}
