import * as z from 'zod';
import { validate } from '../../errors';
import { isRecord } from '../../is-record';
import type { CoverageReader } from '../reader';
import { addScripts, isProgramScript } from '../v8/convert';

const range = z.object({ startOffset: z.int(), endOffset: z.int(), count: z.number() });
const scripts = z.array(
  z.object({
    url: z.string(),
    functions: z.array(z.object({ functionName: z.string(), ranges: z.array(range).min(1) })),
  }),
);

export const v8: CoverageReader = {
  title: 'V8',
  recognises: ({ json: [json] }) =>
    Array.isArray(json?.result) && json.result.every((script) => isRecord(script) && 'url' in script),

  read({ file, json }, into) {
    for (const part of json) {
      // Most of the file is Node's own scripts, which are not worth checking.
      const own = [part.result].flat().filter((script) => isRecord(script) && isProgramScript(String(script.url)));
      const maps = part['source-map-cache'];
      addScripts({ result: validate(scripts, own, { file }), 'source-map-cache': isRecord(maps) ? maps : {} }, into);
    }
  },
};
