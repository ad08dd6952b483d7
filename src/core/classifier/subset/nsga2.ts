import { range } from '../../collections';
import { drawBelow, type Random } from '../../random';

/** Every objective is to be made small. */
interface Problem<Solution extends { objectives: ArrayLike<number> }> {
  create(): Solution;
  /** Crossover and mutation. */
  breed(a: Solution, b: Solution): Solution;
}

function dominates(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  let better = false;
  for (let i = 0; i < a.length; i++) {
    if (a[i] > b[i]) return false;
    better ||= a[i] < b[i];
  }
  return better;
}

/** The positions of those that nothing dominates, then of those that only the first front does, and so on. */
export function paretoFronts(objectives: readonly ArrayLike<number>[]): number[][] {
  const all = range(objectives.length);
  const dominated = all.map((a) => all.filter((b) => dominates(objectives[a], objectives[b])));
  const dominators = new Uint32Array(all.length);
  for (const b of dominated.flat()) dominators[b]++;
  const fronts: number[][] = [];
  for (let front = all.filter((a) => dominators[a] === 0); front.length > 0;) {
    fronts.push(front);
    front = front.flatMap((a) => dominated[a].filter((b) => --dominators[b] === 0));
  }
  return fronts;
}

/** The loneliest first, by crowding distance. */
function byCrowding(front: readonly number[], objectives: readonly ArrayLike<number>[]): number[] {
  const room = new Float64Array(objectives.length);
  for (let k = 0; k < objectives[0].length; k++) {
    const sorted = front.toSorted((a, b) => objectives[a][k] - objectives[b][k]);
    const values = sorted.map((member) => objectives[member][k]);
    const span = values.at(-1)! - values[0];
    if (span === 0) continue;
    sorted.forEach(
      (member, at) => (room[member] += ((values[at + 1] ?? Infinity) - (values[at - 1] ?? -Infinity)) / span),
    );
  }
  return front.toSorted((a, b) => room[b] - room[a] || 0);
}

/** NSGA-II. Returns the last generation's Pareto front. */
export function nsga2<Solution extends { objectives: ArrayLike<number> }>(
  problem: Problem<Solution>,
  { population: size, generations }: { population: number; generations: number },
  random: Random,
): Solution[] {
  const objectivesOf = (solutions: Solution[]): ArrayLike<number>[] => solutions.map(({ objectives }) => objectives);
  function fittest(solutions: Solution[]): Solution[] {
    const objectives = objectivesOf(solutions);
    const order = paretoFronts(objectives).flatMap((front) => byCrowding(front, objectives));
    return order.slice(0, size).map((at) => solutions[at]);
  }
  let population = fittest(range(size).map(() => problem.create()));
  // The population is kept fittest first, so a tournament of two goes to the lower position.
  const parent = (): Solution => population[Math.min(drawBelow(random, size), drawBelow(random, size))];
  for (let generation = 0; generation < generations; generation++) {
    population = fittest([...population, ...range(size).map(() => problem.breed(parent(), parent()))]);
  }
  return paretoFronts(objectivesOf(population))[0].map((at) => population[at]);
}
