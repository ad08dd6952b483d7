import { getOrAdd } from '../../core/base/collections';
import type { Task } from '../../core/base/task';
import { orUnreadable, Unreadable, type Data, type Pair } from '../../core/checks/documents';
import type { Side } from '../../core/corpus/corpus';
import { TimeLimit } from '../files/time-limit';

/** Applies a user's pattern to an input or an output. */
export interface Reader<R> {
  /** As in "the pattern /a+/". */
  name: string;
  /** It may throw `Unreadable`. */
  read(data: Data): R;
}

/** For each reader, what it made of each pair, by id. */
type Readings = Map<Reader<unknown>, Promise<Map<string, unknown>>>;

/**
 * Applies one check's patterns within the time limit. That is far cheaper for many texts at once, so a reader that is
 * asked for one of the pairs' texts reads all of them.
 */
export class Patterns {
  private readonly readings = { input: new Map() as Readings, output: new Map() as Readings };
  private readonly limits = new Map<string, TimeLimit>();

  constructor(
    private readonly pairs: readonly Pair[],
    private readonly task: Task,
  ) {}

  limitOn(name: string): TimeLimit {
    return getOrAdd(this.limits, name, () => new TimeLimit(name));
  }

  async apply<R>(reader: Reader<R>, pair: Pair, data: Data): Promise<R> {
    const side = data === pair.output ? 'output' : data === pair.input ? 'input' : undefined;
    if (!side) return this.limitOn(reader.name).run(pair.id, () => reader.read(data));
    const reading = (await getOrAdd(this.readings[side], reader, () => this.readAll(reader, side))).get(pair.id);
    if (reading instanceof Unreadable) throw reading;
    return reading as R;
  }

  private async readAll(reader: Reader<unknown>, side: Side): Promise<Map<string, unknown>> {
    const readOne = (pair: Pair): [string, unknown] => [pair.id, orUnreadable(() => reader.read(pair[side]!))];
    const pairs = this.pairs.filter((pair) => pair[side]);
    return new Map(await this.limitOn(reader.name).mapInTurns(pairs, readOne, this.task));
  }
}
