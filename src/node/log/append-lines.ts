import { closeSync, fdatasyncSync, fstatSync, fsyncSync, mkdirSync, openSync, readSync, writeFileSync } from 'node:fs';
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

/** Appends whole lines in one write, which the system keeps apart from other processes' writes, and flushes them. */
export function appendLines(file: string, lines: string): void {
  const folder = path.dirname(file);
  const madeFolder = mkdirSync(folder, { recursive: true });
  const descriptor = openSync(file, 'a+');
  try {
    const { size } = fstatSync(descriptor);
    const last = Buffer.from('\n');
    if (size > 0) readSync(descriptor, last, 0, 1, size - 1);
    writeFileSync(descriptor, last.toString() === '\n' ? lines : `\n${lines}`);
    fdatasyncSync(descriptor);
    if (size === 0) syncFolder(folder);
    if (madeFolder) syncFolder(path.dirname(madeFolder));
  } finally {
    closeSync(descriptor);
  }
}
