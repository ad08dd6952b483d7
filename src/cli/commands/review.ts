import { Option, type Command } from 'commander';
import { randomUUID } from 'node:crypto';
import { PROFILE_KINDS } from '../../core/corpus/profile-key';
import { lookUp } from '../../core/errors';
import { parseBudget } from '../../core/review/budget';
import { STRATEGIES } from '../../core/strategies';
import { LINKAGES } from '../../core/tree/linkages';
import type { ReviewOptions } from '../../core/views/review';
import { startReview } from '../../node/engine/start-review';
import { corpusCommand, examples, openEngine, wholeNumber, type CorpusOptions } from '../options';
import { reviewOverStdio } from '../review/stdio';
import { reviewInTerminal } from '../review/terminal';

type Options = CorpusOptions & Omit<ReviewOptions, 'run' | 'scope'> & { stdio?: boolean; first?: string[] };

async function review(folder: string, options: Options): Promise<void> {
  const { strategy, budget, seed, linkage, profile, split } = options;
  // Mistakes in the command are reported before a large corpus is read.
  if (strategy !== undefined) lookUp(STRATEGIES, strategy, 'strategy');
  if (budget !== undefined) parseBudget(budget);
  const engine = await openEngine(folder, options);
  const session = await startReview(engine, { run: randomUUID(), strategy, budget, seed, linkage, profile, split });
  const first = new Set(options.first?.map((id) => session.reviewed.indexOf(id)));
  session.request([...first].map((index) => ({ index, move: 'chosen', why: 'You chose it.' })));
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
