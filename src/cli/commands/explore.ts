import { Option, type Command } from 'commander';
import path from 'node:path';
import { formatCount, plural } from '../../core/base/format';
import { shorten } from '../../core/base/text';
import type { LocalEngine } from '../../node/engine';
import { COLOURINGS, VERDICT_FILTERS } from '../../protocol/explore';
import type { Colouring, Group, SearchQuery } from '../../protocol/types';
import { corpusCommand, examples, openEngine, wholeNumber, type CorpusOptions } from '../common/options';
import { print, printJson, say, terminalTask } from '../common/output';

export const showOption = (): Option =>
  new Option('--show <count>', 'how many executions to list in each group').argParser(wholeNumber).default(5);

export async function printGroups(
  engine: LocalEngine<'explore'>,
  groups: Group[],
  show: number,
  query?: SearchQuery,
): Promise<void> {
  for (const [position, { words, ids }] of groups.entries()) {
    print(`Group ${position + 1} (${formatCount(ids.length)}): ${words.join(', ')}`);
    for (const { id, label, verdict, excerpt } of await engine.examples({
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
  const engine = await openEngine(folder, options, 'explore');
  // The shell has taken the quotes off a phrase.
  const query = {
    ...options,
    words: words.map((word) => (/^[^"]*\s[^"]*$/.test(word) ? `"${word}"` : word)).join(' '),
  };
  const ids = await engine.find(query, terminalTask());
  if (options.ids) ids.forEach((id) => print(id));
  else if (options.json) printJson({ ids, groups: engine.group({ ids }) });
  else await printGroups(engine, engine.group({ ids }), options.show, query);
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
  const engine = await openEngine(folder, options, 'explore');
  const text = await engine.exportMap({ by: options.colour, format, file: out });
  if (text === undefined) say(`Wrote ${out}.`);
  else process.stdout.write(text);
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
