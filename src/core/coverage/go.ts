import { getOrAdd } from '../base/collections';
import { InputError } from '../base/errors';
import { forEachLine } from '../base/text';
import type { CoverageReader } from './reader';

const ROW = /^(.+):((\d{1,15})\.\d+,(\d{1,15})\.\d+) \d+ (\d{1,20})$/;

interface Block {
  first: number;
  last: number;
  count: number;
}

export const go: CoverageReader = {
  title: 'Go',
  recognises: ({ text }) => /^\s*mode: (set|count|atomic)\s/.test(text),

  read({ file, text }, into) {
    const blocksByPath = new Map<string, Map<string, Block>>();
    let isSet = false;
    forEachLine(text, (row, line) => {
      if (/^mode: \w+$/.test(row)) return void (isSet = row === 'mode: set');
      const match = ROW.exec(row);
      if (!match) throw new InputError(`the row "${row.slice(0, 80)}" is truncated or malformed`, { file, line });
      const [, path, position, first, last, count] = match;
      const blocks = getOrAdd(blocksByPath, path, () => new Map<string, Block>());
      if (!blocks.has(position)) into.countSpan(+last - +first, { file, line });
      const block = getOrAdd(blocks, position, () => ({ first: +first, last: +last, count: 0 }));
      block.count = isSet ? Math.max(block.count, +count) : block.count + +count;
    });
    for (const [path, blocks] of blocksByPath) {
      const covered = into.file(path);
      for (const { first, last, count } of blocks.values()) {
        for (let line = first; line <= last; line++) covered.raiseLine(line, count);
      }
    }
  },
};
