import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';

/** Hidden files, and those that Windows leaves in a folder. */
const NOT_AN_INPUT = /^(\..*|thumbs\.db|desktop\.ini)$/is;

export const statOf = (file: string): ReturnType<typeof statSync> => statSync(file, { throwIfNoEntry: false });

/** Every file under a folder. A link to a file counts. A link to a folder is not followed, since it may loop. */
export function listFiles(root: string): string[] {
  const files: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const file = path.join(folder, entry.name);
      if (NOT_AN_INPUT.test(entry.name)) continue;
      if (entry.isDirectory()) folders.push(file);
      else if (entry.isFile() || statOf(file)?.isFile()) files.push(file);
    }
  }
  return files;
}
