import { Option, type Command } from 'commander';
import { groupExecutions } from '../../core/explore/groups';
import { plural } from '../../core/format';
import { VERDICT_FILTERS, type SearchQuery } from '../../core/views/explore';
import { findExecutions } from '../../node/engine/api/explore';
import { printGroups, showOption } from '../explore/groups';
import { corpusCommand, examples, openEngine, type CorpusOptions } from '../options';
import { print, printJson, say, terminalTask } from '../output';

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
