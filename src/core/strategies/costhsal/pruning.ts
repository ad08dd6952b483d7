import type { CorpusTree } from '../../analysis/tree/corpus-tree';
import { childrenOf, leavesUnder, rootOf } from '../../analysis/tree/tree';
import { firstAtLeast, getOrAdd } from '../../base/collections';
import { regionKey } from '../../base/format';
import type { BareVerdict } from '../common/strategy';

const BATCH = 10;
const PURE = 0.9;

/** The verdicts under a node. A failure's label is its set of symptoms. */
export interface Tally {
  verdicts: number;
  passes: number;
  /** The majority label, and its votes. A pass has no symptoms, and wins a tie. */
  symptoms: readonly string[];
  votes: number;
}

export interface Cluster {
  node: number;
  /** Always has verdicts, or it would not have been split. The root is its own. */
  parent: number;
  tally: Tally;
}

const NO_VERDICTS: Tally = { verdicts: 0, passes: 0, symptoms: [], votes: 0 };

/** A lower bound on the share that the majority label has among all the members. */
export function purityOf({ verdicts, votes }: Tally): number {
  if (verdicts === 0) return 0;
  const share = votes / verdicts;
  return Math.max(0, share - 1 / verdicts - Math.sqrt((share * (1 - share)) / verdicts));
}

/**
 * A cut through the tree, which moves down wherever verdicts disagree. Verdicts are kept by position in the order of
 * the leaves, where a node is one stretch: so neither adding nor counting them depends on the depth of the tree.
 */
export class Pruning {
  readonly clusters: Cluster[] = [];
  /** By position, the place in `clusters`. */
  private readonly placeAt: Uint32Array;
  private readonly changed = new Set<number>();
  /** Positions, rising. */
  private readonly judged: number[] = [];
  private readonly passed: number[] = [];
  private readonly failed = new Map<string, { symptoms: readonly string[]; positions: number[] }>();

  constructor(readonly tree: CorpusTree) {
    this.placeAt = new Uint32Array(tree.leaves);
    if (tree.leaves > 0) this.clusters.push({ node: rootOf(tree), parent: rootOf(tree), tally: NO_VERDICTS });
  }

  addVerdict({ index, failed, symptoms }: BareVerdict): void {
    const position = this.tree.starts[index];
    const label = failed
      ? getOrAdd(this.failed, regionKey(symptoms), () => ({ symptoms, positions: [] })).positions
      : this.passed;
    for (const positions of [this.judged, label]) positions.splice(firstAtLeast(positions, position), 0, position);
    const place = this.placeAt[position];
    this.clusters[place].tally = this.tallyOf(this.clusters[place].node);
    this.changed.add(place);
    if (this.judged.length % BATCH === 0) this.splitImpure();
  }

  tallyOf(node: number): Tally {
    const start = this.tree.starts[node];
    const end = start + leavesUnder(this.tree, node);
    const count = (positions: number[]): number => firstAtLeast(positions, end) - firstAtLeast(positions, start);
    const verdicts = count(this.judged);
    if (verdicts === 0) return NO_VERDICTS;
    const passes = count(this.passed);
    const tally: Tally = { verdicts, passes, symptoms: NO_VERDICTS.symptoms, votes: passes };
    let uncounted = verdicts - passes;
    for (const { symptoms, positions } of this.failed.values()) {
      if (uncounted <= tally.votes) break;
      const votes = count(positions);
      uncounted -= votes;
      if (votes > tally.votes) Object.assign(tally, { symptoms, votes });
    }
    return tally;
  }

  /** The verdicts that label a cluster's unreviewed members: its own, or failing those its parent's. */
  evidenceFor({ parent, tally }: Cluster): Tally {
    return tally.verdicts > 0 ? tally : this.tallyOf(parent);
  }

  clusterOf(index: number): Cluster {
    return this.clusters[this.placeAt[this.tree.starts[index]]];
  }

  private splitImpure(): void {
    const { tree, clusters } = this;
    const pending = [...this.changed];
    this.changed.clear();
    for (let place = pending.pop(); place !== undefined; place = pending.pop()) {
      const { node: parent, tally } = clusters[place];
      if (tally.votes === tally.verdicts || purityOf(tally) >= PURE) continue;
      // The larger child takes its parent's place, so no position is rewritten more than log n times.
      const [small, large] = childrenOf(tree, parent).sort((a, b) => leavesUnder(tree, a) - leavesUnder(tree, b));
      const smallTally = this.tallyOf(small);
      clusters[place] = { node: large, parent, tally: smallTally.verdicts > 0 ? this.tallyOf(large) : tally };
      this.placeAt.fill(clusters.length, tree.starts[small], tree.starts[small] + leavesUnder(tree, small));
      pending.push(place, clusters.length);
      clusters.push({ node: small, parent, tally: smallTally });
    }
  }
}
