import { Option, type Command } from 'commander';
import path from 'node:path';
import { InputError } from '../../core/base/errors';
import { formatCount, jsonText, plural } from '../../core/base/format';
import { shorten } from '../../core/base/text';
import { groupExecutions } from '../../core/explore/groups';
import { COLOURINGS, VERDICT_FILTERS, type Colouring, type Group, type SearchQuery } from '../../core/explore/views';
import { mapSvg } from '../../node/charts/svg';
import { screenOf } from '../../node/credentials/screen';
import type { Engine } from '../../node/engine/engine';
import { exploreApi, findExecutions } from '../../node/engine/explore';
import { writeWhole } from '../../node/files/files';
import { isCorpusFile, REVIEWS_FOLDER } from '../../node/store/layout';
import { corpusCommand, examples, openEngine, wholeNumber, type CorpusOptions } from '../common/options';
import { print, printJson, say, terminalTask } from '../common/output';

export const showOption = (): Option =>
  new Option('--show <count>', 'how many executions to list in each group').argParser(wholeNumber).default(5);

export async function printGroups(engine: Engine, groups: Group[], show: number, query?: SearchQuery): Promise<void> {
  for (const [position, { words, ids }] of groups.entries()) {
    print(`Group ${position + 1} (${formatCount(ids.length)}): ${words.join(', ')}`);
    for (const { id, label, verdict, excerpt } of await exploreApi.examples(engine, {
      ids: ids.slice(0, show),
      query,
    })) {
      print(`  ${[id, label && `[${label}]`, verdict, shorten(excerpt, 110)].filter(Boolean).join('  ')}`);
    }
    if (ids.length > show) print(`  and ${formatCount(ids.length - show)} more`);
  }
}

type Options = CorpusOptions & SearchQuery & { ids?: boolean; json?: boolean; show: number };

async function search(folder: string, words: string[], options: Options): Promise<void> {
  const engine = await openEngine(folder, options);
  // The shell has taken the quotes off a phrase.
  const query = {
    ...options,
    words: words.map((word) => (/^[^"]*\s[^"]*$/.test(word) ? `"${word}"` : word)).join(' '),
  };
  const indices = await findExecutions(engine, query, terminalTask());
  const ids = indices.map((index) => engine.corpus.executions[index].id);
  if (options.ids) ids.forEach((id) => print(id));
  else if (options.json) printJson({ ids, groups: groupExecutions(engine.corpus, indices) });
  else await printGroups(engine, groupExecutions(engine.corpus, indices), options.show, query);
  say(`Found ${plural(ids.length, 'execution')}.`);
}

export function searchCommand(program: Command): void {
  corpusCommand(program, 'search', 'find executions by words, pattern, label, verdict or covered function')
    .argument('[words...]', 'whole words or quoted phrases, in any case; all must be there')
    .option('--regex <pattern>', 'a JavaScript regular expression')
    .option('--flags <letters>', "the regular expression's flags: i, m, s, u")
    .addOption(
      new Option('--on <side>', 'what words and the pattern read (default: both)').choices(['input', 'output']),
    )
    .option('--label <label>', 'predicted as this, or given it as the true label')
    .addOption(new Option('--verdict <verdict>', 'with this verdict').choices(VERDICT_FILTERS))
    .option('--covers <function>', 'covering this function, or one whose name or file holds this text')
    .addOption(showOption())
    .addOption(new Option('--ids', 'print only the ids, one a line').conflicts('json'))
    .option('--json', 'print every id, and the groups, as JSON')
    .addHelpText(
      'after',
      examples(
        'carial search corpus orbit "space shuttle"',
        'carial search corpus --covers parseDate --verdict none',
        'carial search corpus --regex "<!\\[CDATA" --ids | carial set create corpus cdata -',
      ),
    )
    .action(search);
}

type MapOptions = CorpusOptions & { colour: Colouring; format?: 'json' | 'svg'; out?: string };

async function map(folder: string, options: MapOptions): Promise<void> {
  const { out, format = path.extname(out ?? '').toLowerCase() === '.svg' ? 'svg' : 'json' } = options;
  if (out !== undefined && isCorpusFile(folder, options.reviews ?? path.join(folder, REVIEWS_FOLDER), out)) {
    throw new InputError('it is part of the corpus. Give --out another name', { file: out });
  }
  const engine = await openEngine(folder, options);
  const view = exploreApi.map(engine);
  const colours = await exploreApi.mapColours(engine, { by: options.colour });
  const points = view.ids.map((id, at) => {
    const { name, estimated } = colours.legend[colours.entries[at]] ?? {};
    return { id, x: view.x[at], y: view.y[at], [options.colour]: name, estimated: estimated || undefined };
  });
  const textOf = (listed: typeof points): string =>
    format === 'svg' ? mapSvg(view, colours) : `${jsonText({ points: listed })}\n`;
  if (out === undefined) return void process.stdout.write(textOf(points));
  await writeWhole(out, textOf(screenOf(engine.settings).blankAll(points)));
  say(`Wrote ${out}.`);
}

export function mapCommand(program: Command): void {
  corpusCommand(program, 'map', 'lay the corpus out in two dimensions, with similar executions close together')
    .addOption(new Option('--colour <by>', 'what the colours show').choices(COLOURINGS).default('set'))
    .addOption(
      new Option('--format <format>', '(default: json, or svg if --out ends in .svg)').choices(['json', 'svg']),
    )
    .option('--out <file>', 'write to this file')
    .addHelpText(
      'after',
      examples('carial map corpus --colour region --out map.svg', 'carial map corpus > points.json'),
    )
    .action(map);
}
