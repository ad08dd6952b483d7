import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { importCorpus } from '../../../src/node/import';
import { folderWith, parseJsonLines } from '../../support/files';

const PATHS = [
  'table',
  'inputs',
  'outputs',
  'coverage',
  'embeddings',
  'probabilities',
  'training',
  'trainingEmbeddings',
];

export const linesIn = (folder, name) => parseJsonLines(fs.readFileSync(path.join(folder, name), 'utf8'));

/** Writes the files, and imports them by a request whose paths are relative to them. */
export async function imported(files, request, task?) {
  const root = folderWith(files);
  const located = { out: path.join(root, 'corpus'), root, ...request };
  for (const key of PATHS) if (key in request) located[key] = path.join(root, request[key]);
  if (request.junit) located.junit = request.junit.map((name) => path.join(root, name));
  const result = await importCorpus(located, task);
  return {
    ...result,
    out: located.out,
    note: result.notes.join('\n'),
    records: linesIn(located.out, 'executions.jsonl'),
  };
}

export const fromTable = (text, request = {}, files = {}) =>
  imported({ t: text, ...files }, { table: 't', ...request });

export const refused = (work, message: RegExp) => assert.rejects(work, { name: 'InputError', message });

/** What `numpy.save` writes. */
export function npy(shape, data, descr = '<f4', fortran = 'False') {
  const header =
    `{'descr': '${descr}', 'fortran_order': ${fortran}, 'shape': (${shape.join(', ')},), }`.padEnd(117) + '\n';
  return Buffer.concat([Buffer.from(`\x93NUMPY\x01\0\x76\0${header}`, 'latin1'), Buffer.from(data.buffer)]);
}
