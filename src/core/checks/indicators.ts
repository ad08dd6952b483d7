import { sum } from '../base/collections';
import { readJson, Unreadable } from './documents';

/** Weight changes are small, so they are compared by ratio. */
export const INDICATOR_TOLERANCES = { tolerance: 1e-9, relativeTolerance: 0.001 };

/** For one layer, the mean and variance of its weights' changes over each epoch. */
interface LayerIndicators {
  layer: string;
  mean: number[];
  variance: number[];
}

/** One training run. Each array has a value for each of `epochs`. */
export interface IndicatorGraph {
  epochs: number[];
  layers: LayerIndicators[];
  loss?: number[];
}

/** Runs to chart in one colour. */
export interface IndicatorRuns {
  title: string;
  graphs: IndicatorGraph[];
}

export interface IndicatorsView {
  sides: IndicatorRuns[];
  /** Sentences. None, if the graphs are the same. */
  differences: string[];
}

/** A progress bar ends in a carriage return, which may be all that parts it from the next line. */
export const linesOf = (printed: string): string[] => printed.split(/\r\n?|\n/);

interface Snapshot {
  epoch: number;
  layers: Map<string, number[]>;
  loss?: unknown;
}

/** The numbers in arrays of any depth. Undefined if there is anything else, or none. */
function numbersIn(values: unknown): number[] | undefined {
  const numbers: number[] = [];
  const arrays: unknown[][] = [[values]];
  for (const array of arrays) {
    for (const value of array) {
      if (Array.isArray(value)) arrays.push(value);
      else if (Number.isFinite(value)) numbers.push(value as number);
      else return undefined;
    }
  }
  return numbers.length > 0 ? numbers : undefined;
}

function layersOf(weights: unknown): Map<string, number[]> {
  const named = Array.isArray(weights) ? { weights } : (weights as Record<string, unknown>);
  const layers = new Map(Object.entries(named).map(([name, values]) => [name, numbersIn(values)]));
  if (layers.size === 0 || [...layers.values()].includes(undefined)) {
    throw new Unreadable('"weights" must hold finite numbers, in an array or in an array for each layer');
  }
  return layers as Map<string, number[]>;
}

function snapshotOf(line: string, previous?: Snapshot): Snapshot | undefined {
  if (!/^\s*\{/.test(line) || !line.includes('"weights"')) return undefined;
  const { epoch = (previous?.epoch ?? -1) + 1, weights, loss } = readJson(line) as Record<string, unknown>;
  if (typeof epoch !== 'number' || epoch <= (previous?.epoch ?? -Infinity)) {
    throw new Unreadable('"epoch" must be a number that rises from line to line');
  }
  const layers = layersOf(weights ?? []);
  const differs = ([name, values]: [string, number[]]): boolean => previous!.layers.get(name)?.length !== values.length;
  if (previous && (layers.size !== previous.layers.size || [...layers].some(differs))) {
    throw new Unreadable('the layers or their sizes differ from the epoch before');
  }
  return { epoch, layers, loss };
}

/** Reads a weight log: a JSON object with "weights" on a line for each epoch. Other lines are passed over. */
export function indicatorGraph(log: string): IndicatorGraph {
  const graph: IndicatorGraph = { epochs: [], layers: [] };
  const losses: unknown[] = [];
  let previous: Snapshot | undefined;
  for (const [position, line] of linesOf(log).entries()) {
    let snapshot;
    try {
      snapshot = snapshotOf(line, previous);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      throw new Unreadable(`not a weight log (line ${position + 1}: ${error.message})`);
    }
    if (!snapshot) continue;
    if (previous) {
      graph.epochs.push(snapshot.epoch);
      losses.push(snapshot.loss);
      for (const { layer, mean, variance } of graph.layers) {
        const before = previous.layers.get(layer)!;
        const changes = snapshot.layers.get(layer)!.map((weight, i) => weight - before[i]);
        const centre = sum(changes) / changes.length;
        mean.push(centre);
        variance.push(sum(changes.map((change) => (change - centre) ** 2)) / changes.length);
      }
    } else graph.layers = [...snapshot.layers.keys()].map((layer) => ({ layer, mean: [], variance: [] }));
    previous = snapshot;
  }
  if (graph.epochs.length === 0) throw new Unreadable('not a weight log (it needs "weights" on two lines or more)');
  return losses.every(Number.isFinite) ? { ...graph, loss: losses as number[] } : graph;
}

/** Each curve of a graph, by its title. */
export const curvesOf = ({ layers, loss }: IndicatorGraph): Map<string, number[]> =>
  new Map([
    ...layers.flatMap(({ layer, mean, variance }): [string, number[]][] => [
      [`${layer}: mean of changes`, mean],
      [`${layer}: variance of changes`, variance],
    ]),
    ...(loss ? [['loss', loss] as const] : []),
  ]);
