import {
  closeSync,
  fdatasyncSync,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';

function syncFolder(folder: string): void {
  // Windows cannot open a folder, and journals its entries itself.
  if (process.platform === 'win32') return;
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Takes back what a failed write left after `size`, unless another process has written since. */
function takeBack(descriptor: number, file: string, size: number, written: Buffer): void {
  const left = Buffer.alloc(fstatSync(descriptor).size - size);
  readSync(descriptor, left, 0, left.length, size);
  // By name, since Windows cannot shorten a file that is open for appending.
  if (left.equals(written.subarray(0, left.length))) truncateSync(file, size);
}

/** Appends whole lines in one write, which the system keeps apart from other processes' writes, and flushes them. */
export function appendLines(file: string, lines: string): void {
  const folder = path.dirname(file);
  const madeFolder = mkdirSync(folder, { recursive: true });
  const descriptor = openSync(file, 'a+');
  try {
    const { size } = fstatSync(descriptor);
    const last = Buffer.from('\n');
    if (size > 0) readSync(descriptor, last, 0, 1, size - 1);
    const bytes = Buffer.from(last.toString() === '\n' ? lines : `\n${lines}`);
    try {
      writeFileSync(descriptor, bytes);
      fdatasyncSync(descriptor);
    } catch (error) {
      takeBack(descriptor, file, size, bytes);
      throw error;
    }
    if (size === 0) syncFolder(folder);
    if (madeFolder) syncFolder(path.dirname(madeFolder));
  } finally {
    closeSync(descriptor);
  }
}
