import { Option, type Command } from 'commander';
import { formatCount, formatNumber, plural } from '../../core/base/format';
import { jobs } from '../../node/engine/jobs';
import type { JobParamsOf } from '../../node/engine/protocol';
import { examples } from '../common/options';
import { print, printJson, say, terminalTask } from '../common/output';

type Options = Omit<JobParamsOf<'clusterTree'>, 'folder' | 'clusters'> & { json?: boolean };

const CLUSTERS_SHOWN = 10;

async function tree(folder: string, { json, ...options }: Options): Promise<void> {
  const request = { ...options, folder, clusters: json ? undefined : CLUSTERS_SHOWN };
  const { ids, tree, warning, summary } = await jobs.clusterTree(request, terminalTask());
  if (warning) say(`warning: ${warning}`);
  if (!summary) {
    const { left, right, heights, sizes } = tree;
    return printJson({ ids, merges: Array.from(heights, (height, i) => [left[i], right[i], height, sizes[i]]) }, 0);
  }
  const counts = `${plural(ids.length, 'execution')}, ${plural(summary.distinct, 'distinct profile')}`;
  print(`${counts}: ${options.linkage} linkage on ${options.distance}`);
  if (ids.length > 0) print('executions   height  example');
  for (const { size, height, example } of summary.clusters)
    print(`${formatCount(size).padStart(10)} ${formatNumber(height).padStart(8)}  ${example}`);
}

export async function treeCommand(program: Command): Promise<void> {
  const { linkages, distances } = await jobs.treeChoices();
  program
    .command('tree')
    .description('cluster the executions by their profiles')
    .argument('<corpus>', 'the corpus folder')
    .addOption(new Option('--linkage <name>', 'how clusters are compared').choices(linkages).default('single'))
    .addOption(
      new Option('--distance <name>', 'how sets of profile keys are compared').choices(distances).default('jaccard'),
    )
    .option('--approximate', 'take about linear time, for a very large corpus')
    .option('--json', "write every merge, in SciPy's linkage layout")
    .addHelpText('after', examples('carial tree corpus', 'carial tree corpus --linkage average --json > tree.json'))
    .action(tree);
}
