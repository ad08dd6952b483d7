import { Help, type Command } from 'commander';
import type { LocalEngine } from '../../node/engine';
import { jobs, standardInput } from '../../node/engine/jobs';
import type { ReviewOptions } from '../../protocol/types';
import {
  corpusCommand,
  examples,
  openEngine,
  wholeNumber,
  withTreeOptions,
  type CorpusOptions,
} from '../common/options';
import { printJson } from '../common/output';
import { reviewInTerminal } from '../review/terminal';

/** Lets a program be the reviewer. Each message is sent only when the answer before it is on disk. */
export async function reviewOverStdio(engine: LocalEngine<'review'>): Promise<void> {
  const answers = await standardInput();
  const send = (message: object): void => printJson({ ...message, ...engine.reviewEstimate() }, 0);
  const finish = (reason: string): void => send({ type: 'done', reason, advice: engine.advice() });
  try {
    for (;;) {
      const turn = engine.nextTurn();
      if (turn.done) return finish(turn.done);
      send({ type: 'next', ...turn });
      const offeredAt = performance.now();
      const line = await answers.next();
      if (line.done) {
        engine.refreshLog();
        return finish('end-of-input');
      }
      const [text, place] = line.value;
      engine.answerInJson({ text, ms: performance.now() - offeredAt, place });
    }
  } finally {
    process.stdin.destroy();
  }
}

type Options = CorpusOptions & Omit<ReviewOptions, 'run' | 'scope'> & { stdio?: boolean; first?: string[] };

async function review(folder: string, options: Options): Promise<void> {
  const { strategy, budget, seed, linkage, profile, split } = options;
  await jobs.checkReviewOptions({ strategy, budget });
  const engine = await openEngine(folder, options, 'review', 'edits');
  const request = options.first && { kind: 'chosen' as const, ids: options.first };
  await engine.startReview({ strategy, budget, seed, linkage, profile, split, request });
  await (options.stdio ? reviewOverStdio(engine) : reviewInTerminal(engine));
}

/** The strategies, under headings. */
async function strategyHelp(): Promise<string> {
  const strategies = await jobs.strategies();
  const width = Math.max(...strategies.map(({ name }) => name.length));
  const section = (heading: string, isResearch: boolean): string[] => [
    `\n${heading}`,
    ...strategies
      .filter((strategy) => strategy.isResearch === isResearch)
      .map(({ name, description }) => new Help().formatItem(name, width, description, new Help())),
  ];
  return [
    ...section('Strategies (the default is adaptive, or learn for a classifier):', false),
    ...section("Research strategies (the papers' methods and the baselines, to compare with):", true),
  ].join('\n');
}

export async function reviewCommand(program: Command): Promise<void> {
  const command = corpusCommand(
    program,
    'review',
    'read the executions that are most worth reading, and give each a verdict',
  )
    .option('--stdio', 'let a program be the reviewer, with one JSON object a line')
    .option('--strategy <name>', 'one of those below (default: the one that suits the corpus)')
    .option('--budget <amount>', 'a share of the review cost (10%), a time (30m) or a count of reviews (100)')
    .option('--seed <number>', 'the same seed and answers give the same review (default: 1)', wholeNumber)
    .option('--split <part>', "2/3 takes the second of three reviewers' parts of the executions and the budget")
    .option('--first <ids...>', 'review these executions first, even if they have a verdict')
    .optionsGroup('Research options:');
  (await withTreeOptions(command))
    .addHelpText('after', await strategyHelp())
    .addHelpText(
      'after',
      examples('carial review corpus --budget 30m', 'carial review corpus --stdio --budget 10% --seed 7'),
    )
    .action(review);
}
