import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';

/** Changes whenever one of a folder's files does, or comes or goes. */
export async function folderStamp(folder: string, counts: (name: string) => boolean = () => true): Promise<string> {
  const names = (await readdir(folder).catch(() => [])).filter(counts);
  const stats = await Promise.all(names.map((name) => stat(path.join(folder, name)).catch(() => undefined)));
  return JSON.stringify([names, stats.map((file) => [file?.size, file?.mtimeMs, file?.ctimeMs])]);
}
