import { Option } from 'commander';
import { shorten } from '../../core/checks/subject';
import { formatCount } from '../../core/format';
import type { Group, SearchQuery } from '../../core/views/explore';
import { exploreApi } from '../../node/engine/api/explore';
import type { Engine } from '../../node/engine/engine';
import { wholeNumber } from '../options';
import { print } from '../output';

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
