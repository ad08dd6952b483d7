import { Option, type Command } from 'commander';
import { DISTANCES } from '../../core/analysis/kernel/kernel';
import { buildTree, NEIGHBOURHOOD } from '../../core/analysis/tree/build-tree';
import { groupEqualSets } from '../../core/analysis/tree/columns';
import { LINKAGES } from '../../core/analysis/tree/linkages';
import { childrenOf, leavesUnder, orderLeaves, rootOf, type Tree } from '../../core/analysis/tree/tree';
import { InputError } from '../../core/base/errors';
import { formatCount, formatNumber, plural } from '../../core/base/format';
import { readCorpus } from '../../node/store/read-corpus';
import { readSettings } from '../../node/store/settings-file';
import { examples } from '../common/options';
import { print, printJson, say, terminalTask } from '../common/output';

interface TreeCommandOptions {
  linkage: string;
  distance: string;
  approximate?: boolean;
  json?: boolean;
}

/** In distinct profiles. Single linkage takes a minute at its limit, and the others gigabytes at theirs. */
const MOST_EXACT = { single: 200_000, other: 50_000 };
const CLUSTERS_SHOWN = 10;

/** The clusters that are left when the highest merges are undone, largest first. */
function printTopClusters(tree: Tree, ids: readonly string[]): void {
  const heightOf = (node: number): number => (node < tree.leaves ? 0 : tree.heights[node - tree.leaves]);
  const nodes = [rootOf(tree)];
  for (let top = rootOf(tree); nodes.length < CLUSTERS_SHOWN && heightOf(top) > 0; top--) {
    nodes.splice(nodes.indexOf(top), 1, ...childrenOf(tree, top));
  }
  const { order, starts } = orderLeaves(tree);
  print('executions   height  example');
  for (const node of nodes.sort((a, b) => leavesUnder(tree, b) - leavesUnder(tree, a))) {
    const [size, height] = [formatCount(leavesUnder(tree, node)), formatNumber(heightOf(node))];
    print(`${size.padStart(10)} ${height.padStart(8)}  ${ids[order[starts[node]]]}`);
  }
}

async function tree(folder: string, { linkage, distance, approximate, json }: TreeCommandOptions): Promise<void> {
  const corpus = await readCorpus(folder, await readSettings(folder), { ...terminalTask(), profilesOnly: true });
  const { profiles, size } = corpus;
  const distinct = (): number => groupEqualSets(profiles).length;
  const most = linkage === 'single' ? MOST_EXACT.single : MOST_EXACT.other;
  if (!approximate && size > most && distinct() > most) {
    const limit = plural(most, 'distinct profile');
    throw new InputError(`an exact tree with ${linkage} linkage is limited to ${limit}. Add --approximate`, {
      file: folder,
    });
  }
  if (size === 0) say('warning: every execution crashed, so the tree is empty');
  else if (profiles.universe === 0) say('warning: the corpus has no profiles, so every distance is 0');

  const built = buildTree(profiles, { linkage, distance, exactUpTo: approximate ? NEIGHBOURHOOD : undefined });
  const ids = corpus.executions.map(({ id }) => id);
  if (json) {
    const { left, right, heights, sizes } = built;
    return printJson({ ids, merges: Array.from(heights, (height, i) => [left[i], right[i], height, sizes[i]]) }, 0);
  }
  print(`${plural(size, 'execution')}, ${plural(distinct(), 'distinct profile')}: ${linkage} linkage on ${distance}`);
  if (size > 0) printTopClusters(built, ids);
}

export function treeCommand(program: Command): void {
  program
    .command('tree')
    .description('cluster the executions by their profiles')
    .argument('<corpus>', 'the corpus folder')
    .addOption(
      new Option('--linkage <name>', 'how clusters are compared').choices(Object.keys(LINKAGES)).default('single'),
    )
    .addOption(
      new Option('--distance <name>', 'how sets of profile keys are compared')
        .choices(Object.keys(DISTANCES))
        .default('jaccard'),
    )
    .option('--approximate', 'take about linear time, for a very large corpus')
    .option('--json', "write every merge, in SciPy's linkage layout")
    .addHelpText('after', examples('carial tree corpus', 'carial tree corpus --linkage average --json > tree.json'))
    .action(tree);
}
