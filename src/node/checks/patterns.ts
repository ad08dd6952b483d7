import { orUnreadable, Unreadable } from '../../core/checks/documents';
import type { Data, Pair } from '../../core/checks/subject';
import { getOrAdd } from '../../core/collections';
import type { Side } from '../../core/corpus/corpus';
import type { Task } from '../../core/task';
import { mapWithTimeLimit, withTimeLimit } from './time-limit';

/** Applies a user's pattern to an input or an output. It may throw `Unreadable`. */
export type Reader<R> = (data: Data) => R;

/** For each reader, what it made of each pair, by id. */
type Readings = Map<Reader<unknown>, Promise<Map<string, unknown>>>;

/**
 * Applies users' patterns within the time limit. Setting a limit starts a thread, which costs far more than most
 * matches, so a reader that is asked for one of the pairs' texts reads all of them in one go.
 */
export class Patterns {
  private readonly readings = { input: new Map() as Readings, output: new Map() as Readings };

  constructor(
    private readonly pairs: readonly Pair[],
    private readonly task: Task,
  ) {}

  async apply<R>(read: Reader<R>, pair: Pair, data: Data): Promise<R> {
    const side = data === pair.output ? 'output' : data === pair.input ? 'input' : undefined;
    if (!side)
      return withTimeLimit(
        'a pattern',
        () => pair.id,
        () => read(data),
      );
    const reading = (await getOrAdd(this.readings[side], read, () => this.readAll(read, side))).get(pair.id);
    if (reading instanceof Unreadable) throw reading;
    return reading as R;
  }

  private async readAll(read: Reader<unknown>, side: Side): Promise<Map<string, unknown>> {
    const readOne = (pair: Pair): [string, unknown] => [pair.id, orUnreadable(() => read(pair[side]!))];
    return new Map(
      await mapWithTimeLimit(
        'a pattern',
        this.pairs.filter((pair) => pair[side]),
        readOne,
        this.task,
      ),
    );
  }
}
