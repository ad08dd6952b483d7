import { InputError } from '../errors';
import { hashText } from '../text-hash';

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

export function parseShard(text: string): Shard {
  const [index, count] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InputError(`"${text}" is not a shard. Give I/N with I from 1 to N, such as 1/4`);
}

/** By the id alone, so that an input stays in its shard when others join the corpus. */
export const inShard = (id: string, shard?: Shard): boolean => !shard || hashText(id) % shard.count === shard.index - 1;

/** Ends the names of a shard's files, so that shards can share a folder. */
export const shardSuffix = (shard?: Shard): string => (shard ? `-${shard.index}-of-${shard.count}` : '');
