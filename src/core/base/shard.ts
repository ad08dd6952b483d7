import { groupBy, hashText } from './collections';
import { InputError } from './errors';

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

export function parseShard(text: string): Shard {
  const [index, count] = /^(\d{1,6})\/(\d{1,6})$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InputError(`"${text}" is not a part of a whole. Give I/N with I from 1 to N, such as 1/4`);
}

/** By the id alone, so that an input stays in its shard when others join the corpus. */
export const inShard = (id: string, shard?: Shard): boolean => !shard || hashText(id) % shard.count === shard.index - 1;

/** The shard that an executions file holds, going by its name. */
export function shardOf(file: string): Shard | undefined {
  const [index, count] = /-(\d{1,6})-of-(\d{1,6})\.jsonl(?:\.gz)?$/i.exec(file)?.slice(1).map(Number) ?? [];
  return index >= 1 && index <= count ? { index, count } : undefined;
}

/** Warnings for a corpus made of these executions files. */
export function missingShards(files: readonly string[]): string[] {
  const shards = files.flatMap((file) => shardOf(file) ?? []);
  return [...groupBy(shards, ({ count }) => count)].flatMap(([count, members]) => {
    const present = new Set(members.map(({ index }) => index));
    if (present.size >= count) return [];
    let first = 1;
    while (present.has(first)) first++;
    const others = count - present.size > 1 ? `, with ${count - present.size - 1} more` : '';
    return `shard ${first}/${count} is missing${others}, so the corpus holds only part of the capture`;
  });
}

/** Ends the names of a shard's files, so that shards can share a folder. */
export const shardSuffix = (shard?: Shard): string => (shard ? `-${shard.index}-of-${shard.count}` : '');
