import type { Command } from 'commander';
import { InputError } from '../../core/base/errors';
import { formatCount, formatInterval, plural } from '../../core/base/format';
import type { LocalEngine } from '../../node/engine';
import { standardInput } from '../../node/engine/jobs';
import { DEFAULT_GROUPS, DEFAULT_RETRIEVED } from '../../protocol/explore';
import type { ExecutionSet, ReviewOptions } from '../../protocol/types';
import { corpusCommand, examples, openEngine, wholeNumber, type CorpusOptions } from '../common/options';
import { alignColumns, print, printJson, say } from '../common/output';
import { reviewInTerminal } from '../review/terminal';
import { printGroups, showOption } from './explore';
import { reviewOverStdio } from './review';

type Options = CorpusOptions & { text?: string[]; json?: boolean; show: number };
type GrowOptions = Options & { count: number; groups: number; add?: number[]; dismiss?: number[] };
type SetReviewOptions = Options & Pick<ReviewOptions, 'strategy' | 'budget' | 'seed'> & { stdio?: boolean };

const MOST_GROUPS = 20;
const IDS = 'execution ids, or - to read them from standard input';

const collect = (text: string, earlier: string[] = []): string[] => [...earlier, text];
const groupNumbers = (list: string, earlier: number[] = []): number[] => [
  ...earlier,
  ...list.split(',').map(wholeNumber),
];

async function idsIn(given: string[]): Promise<string[]> {
  const ids = given.filter((id) => id !== '-');
  if (given.includes('-')) for await (const [id] of await standardInput()) ids.push(id);
  return ids;
}

const saySaved = async (engine: LocalEngine<'explore'>, { name, members, dismissed }: ExecutionSet): Promise<void> =>
  say(
    `${await engine.setFile({ name })} holds ${plural(members.length, 'member')} and ${formatCount(dismissed.length)} dismissed.`,
  );

const editing =
  (action: 'create' | 'add' | 'dismiss' | 'remove') =>
  async (folder: string, name: string, given: string[], options: Options): Promise<void> => {
    if (given.length === 0 && !options.text) throw new InputError(`give the ${IDS}`);
    const [engine, ids] = [await openEngine(folder, options, 'explore'), await idsIn(given)];
    const adding = { add: ids, addTexts: options.text };
    const change = {
      create: adding,
      add: adding,
      dismiss: { dismiss: ids },
      remove: { forget: ids, forgetTexts: options.text },
    };
    const save = action === 'create' ? engine.createSet : engine.changeSet;
    const set = await save({ name, ...change[action] });
    if (action !== 'remove' && options.text?.some((text) => text.trim() && !set.texts.includes(text.trim())))
      say('note: a set is committed, so the credential in the text was blanked.');
    await saySaved(engine, set);
  };

async function grow(folder: string, name: string, options: GrowOptions): Promise<void> {
  const { count, groups: most, add = [], dismiss = [] } = options;
  if (count === 0) throw new InputError('--count must be 1 or more');
  if (most === 0 || most > MOST_GROUPS) throw new InputError(`--groups must be from 1 to ${MOST_GROUPS}`);
  if (add.some((group) => dismiss.includes(group))) throw new InputError('a group cannot be both added and dismissed');
  const engine = await openEngine(folder, options, 'explore');
  const similar = () => engine.similar({ name, count, groups: most });
  let groups = await similar();
  const idsOf = (numbers: number[]): string[] =>
    numbers.flatMap((number) => {
      if (!groups[number - 1]) throw new InputError(`there is no group ${number}: this round has ${groups.length}`);
      return groups[number - 1].ids;
    });
  if (add.length + dismiss.length > 0) {
    await saySaved(engine, await engine.changeSet({ name, add: idsOf(add), dismiss: idsOf(dismiss) }));
    groups = await similar();
  }
  if (options.json) return printJson({ groups });
  await printGroups(engine, groups, options.show);
  say(groups.length > 0 ? 'Run it again with --add or --dismiss and group numbers.' : 'Nothing else is like it.');
}

function warnOfGone(name: string, gone: number): void {
  if (gone > 0) say(`warning: "${name}" lists ${plural(gone, 'id')} now gone from the corpus or crashed`);
}

async function list(folder: string, options: Options): Promise<void> {
  const { sets, problems } = await (await openEngine(folder, options, 'explore')).sets();
  const rows = sets.map(({ name, members, reviewed, failed, risk }) => [
    name,
    ...[members, reviewed, failed].map(formatCount),
    risk ? formatInterval(risk) : 'not known yet',
  ]);
  const heading = ['Set', 'Members', 'Reviewed', 'Failed', 'Estimated risk'];
  if (options.json) printJson({ sets });
  else if (rows.length > 0) print(alignColumns([heading, ...rows], (column) => column > 0 && column < 4));
  else say('This corpus has no sets yet.');
  for (const { name, gone } of sets) warnOfGone(name, gone);
  if (problems.length > 0) throw new InputError(problems.join('\n'));
}

async function show(folder: string, name: string, options: Options): Promise<void> {
  const engine = await openEngine(folder, options, 'explore');
  const set = await engine.set({ name });
  warnOfGone(set.name, engine.countGone(set));
  if (options.json) return printJson(set);
  if (set.members.length === 0) say(`"${set.name}" has no members yet.`);
  for (const text of set.texts) print(`Typed: ${text}`);
  await printGroups(engine, engine.group({ ids: set.members }), options.show);
}

async function review(folder: string, wanted: string, options: SetReviewOptions): Promise<void> {
  const { strategy, budget, seed } = options;
  const engine = await openEngine(folder, options, 'explore', 'review', 'edits');
  const { name, members: ids } = await engine.set({ name: wanted });
  await engine.startReview({ strategy, budget, seed, scope: { name, ids } });
  await (options.stdio ? reviewOverStdio(engine) : reviewInTerminal(engine));
}

export function setCommand(program: Command): void {
  const parent = program
    .command('set')
    .description('group executions under a concept, grow the set with similar ones, and review it')
    .addHelpText(
      'after',
      examples('carial set create corpus space --text "shuttle launch"', 'carial set grow corpus space'),
    );
  const command = (name: string, description: string, example: string): Command =>
    corpusCommand(parent, name, description).addHelpText('after', examples(`carial set ${name} corpus ${example}`));
  const named: typeof command = (...args) => command(...args).argument('<name>', "the set's name");
  const withIds: typeof command = (...args) => named(...args).argument('[ids...]', IDS);
  const text = ['--text <text>', 'a typed example; can be repeated', collect] as const;

  withIds('create', 'start a set from executions or typed text', 'space e12 e40 --text "shuttle launch"')
    .option(...text)
    .action(editing('create'));
  named(
    'grow',
    'list similar executions in groups, and add or dismiss groups of that list',
    'space --add 1,3 --dismiss 2',
  )
    .option('--add <groups>', 'add these groups of the list as it was, such as 1,3', groupNumbers)
    .option('--dismiss <groups>', 'never offer these groups again', groupNumbers)
    .option('--count <number>', 'how many executions to retrieve', wholeNumber, DEFAULT_RETRIEVED)
    .option('--groups <number>', 'the most groups to make', wholeNumber, DEFAULT_GROUPS)
    .addOption(showOption())
    .option('--json', 'print the groups as JSON')
    .action(grow);
  withIds('add', 'add executions or typed text', 'space e7 e9')
    .option(...text)
    .action(editing('add'));
  withIds('dismiss', 'keep executions out of a set, and never offer them again', 'space e3').action(editing('dismiss'));
  withIds('remove', 'take back an addition or a dismissal', 'space e3')
    .option(...text)
    .action(editing('remove'));
  command('list', 'list the sets, each with its own risk', '--json')
    .option('--json', 'print them as JSON')
    .action(list);
  named('show', "list a set's members in groups", 'space')
    .addOption(showOption())
    .option('--json', 'print the whole set as JSON')
    .action(show);
  named('review', 'review a set as a corpus of its own', 'space --budget 20')
    .option('--stdio', 'let a program be the reviewer, with one JSON object a line')
    .option('--strategy <name>', 'as for carial review')
    .option('--budget <amount>', "a share of the set's review cost (10%), a time (30m) or a count of reviews (100)")
    .option('--seed <number>', 'as for carial review', wholeNumber)
    .action(review);
  named('delete', "delete a set's file, unless a check tests it", 'space').action(
    async (folder: string, name: string, options: Options) => {
      await (await openEngine(folder, options, 'explore')).deleteSet({ name });
      say(`Deleted "${name}".`);
    },
  );
}
