import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { isJsonTooDeep } from '../../../src/core/base/errors';
import { describeLimit, LIMITS, MAX_NESTING, MEGABYTE } from '../../../src/core/base/limits';
import { readBytes, readChunks } from '../../../src/node/files/read';
import { folderWith, ROOT } from '../../support/files';

const fileWith = (name, data) => path.join(folderWith({ [name]: data }), name);
const zeros = (megabytes) => Array(megabytes).fill(gzipSync(Buffer.alloc(MEGABYTE)));
const limitOf = (bytes) => ({ bytes, advice: 'Do less' });

async function megabytesRead(file, limit) {
  let bytes = 0;
  try {
    for await (const chunk of readChunks(file, limitOf(limit * MEGABYTE))) bytes += chunk.length;
    return { read: bytes / MEGABYTE };
  } catch (error) {
    return { read: bytes / MEGABYTE, message: error.message };
  }
}

describe('the limits', () => {
  it('allow a million executions of 4.5 kB in one file', () => assert.ok(LIMITS.records.bytes > 1e6 * 4500));

  it('are those that the manual states', () => {
    const manual = fs.readFileSync(path.join(ROOT, 'docs', 'corpus.md'), 'utf8');
    for (const limit of Object.values(LIMITS)) assert.ok(manual.includes(`| ${/\d+ .B/.exec(describeLimit(limit))} |`));
  });

  it('refuse a gzip that unzips past them, and allow one of exactly the size', async () => {
    const file = fileWith('a.gz', Buffer.concat(zeros(4)));
    assert.match((await megabytesRead(file, 3)).message, /a.gz: unzips to more than the limit of 3 MB. Do less/);
    assert.deepEqual(await megabytesRead(file, 4), { read: 4 });
  });

  it('refuse a plain file unread, and allow one of exactly the size', async () => {
    const file = fileWith('a', Buffer.alloc(2 * MEGABYTE));
    assert.deepEqual(await megabytesRead(file, 1), {
      read: 0,
      message: `${file}: is larger than the limit of 1 MB. Do less`,
    });
    assert.equal(readBytes(file, limitOf(2 * MEGABYTE)).length, 2 * MEGABYTE);
  });

  if (process.platform !== 'win32') {
    it('hold for a file that states no size', () =>
      assert.throws(() => readBytes('/dev/zero', limitOf(MEGABYTE)), /larger than the limit of 1 MB/));
  }

  it('count the depth of any JSON, and no bracket in a string', () => {
    const isTooDeep = (value) => isJsonTooDeep(JSON.stringify(value), value);
    const texts = fc.string({ unit: fc.constantFrom(...'[]{}"\\a') });
    const property = fc.property(fc.array(texts, { minLength: 1 }), fc.integer({ min: -2, max: 2 }), (words, over) => {
      let value: unknown = words[0];
      for (let level = 0; level < MAX_NESTING + over; level++) {
        const word = words[level % words.length];
        value = word.length % 2 ? [word, value] : { [word]: value };
      }
      assert.equal(isTooDeep(value), over > 0);
      assert.equal(isTooDeep(Array(2000).fill([words])), false);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
