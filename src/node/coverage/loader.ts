import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { getOrAdd, isRecord } from '../../core/base/collections';
import { messageOf } from '../../core/base/errors';
import { LIMITS } from '../../core/base/limits';
import type { Coverage } from '../../core/coverage/coverage';
import { parseCoverage } from '../../core/coverage/parse';
import { createPathMapper, normalisePath, pathUnder, type PathMap } from '../../core/coverage/paths';
import { CoverageBuilder, type Sources } from '../../core/coverage/reader';
import { addScripts, type V8Coverage } from '../../core/coverage/v8';
import { lineLengthsOf, mappedScript, plainScript, type Script } from '../../core/coverage/v8-script';
import { readBytes, readReportText } from '../files/read';

const BOM = '\uFEFF';
const MAX_KEPT_NAMES = 50_000;
const MAP_COMMENT = /^\/\/[#@] sourceMappingURL=(\S+)\s*$/gm;

/** A report may name anything, and reading a pipe or a device would never end. */
const readSource = (path: string): string | undefined =>
  existsSync(path) && statSync(path).isFile() ? readBytes(path, LIMITS.content).toString() : undefined;

/** The program's files on this machine. Whatever is worked out about one is kept for later runs. */
class LocalSources implements Sources {
  private readonly mapPath: (path: string) => string;
  private readonly root?: string;
  private readonly names = new Map<string, string>();
  private readonly scripts = new Map<string, { length?: number; script: Script | string }>();

  constructor(map: PathMap, root?: string) {
    this.mapPath = createPathMapper(map);
    this.root = root === undefined ? undefined : normalisePath(resolve(root));
  }

  nameOf(reported: string): string {
    if (this.names.size >= MAX_KEPT_NAMES) this.names.clear();
    return getOrAdd(this.names, reported, () => {
      const path = this.mapPath(reported);
      return (this.root !== undefined && pathUnder(this.root, path)) || path;
    });
  }

  exists(reported: string): boolean {
    return existsSync(this.locate(reported));
  }

  script(url: string, length: number | undefined, cachedMap: unknown): Script | string {
    const known = this.scripts.get(url);
    if (known && (length === undefined || length === known.length)) return known.script;
    const script = this.load(url, length, cachedMap);
    this.scripts.set(url, { length, script });
    return script;
  }

  private locate(reported: string): string {
    return resolve(this.root ?? '.', this.mapPath(reported));
  }

  private load(url: string, length: number | undefined, cachedMap: unknown): Script | string {
    const path = this.locate(url);
    try {
      const saved = readSource(path);
      if (isRecord(cachedMap) && cachedMap.data && Array.isArray(cachedMap.lineLengths)) {
        const isAsSaved = saved !== undefined && `${lineLengthsOf(saved)}` === `${cachedMap.lineLengths}`;
        return mappedScript(cachedMap.data, url, cachedMap.lineLengths, isAsSaved ? saved : undefined);
      }
      if (saved === undefined) {
        return `V8 coverage needs the script that ran, and ${path} is not here. If it has moved, map its path (--map FROM=TO)`;
      }
      const text = textThatRan(saved, path, length);
      if (text === undefined) return `${path} is not the text that ran: it has changed, or a loader rewrote it`;
      const map = sourceMapOf(text, url, path);
      return map ? mappedScript(map.json, map.url, lineLengthsOf(text), text) : plainScript(url, text);
    } catch (error) {
      return `${path} or its source map cannot be read (${messageOf(error)})`;
    }
  }
}

/** V8 counts a byte-order mark in CommonJS and not in an ES module: the script's length tells which this was. */
function textThatRan(saved: string, path: string, length: number | undefined): string | undefined {
  const bare = saved.startsWith(BOM) ? saved.slice(1) : saved;
  if (length === undefined) return path.endsWith('.mjs') ? bare : saved;
  // Node runs TypeScript by blanking out the types and appending a comment, which moves nothing.
  if (/\.[cm]?ts$/.test(path) && length > saved.length) return saved;
  return [saved, bare].find((text) => text.length === length);
}

/** For coverage from the inspector, which comes without Node's copy of the maps. Packages often ship without theirs. */
function sourceMapOf(text: string, url: string, path: string): { json: string; url: string } | undefined {
  const target = [...text.matchAll(MAP_COMMENT)].at(-1)?.[1];
  if (target === undefined) return undefined;
  const inline = /^data:[^,]*;base64,(.*)/.exec(target);
  if (inline) return { json: Buffer.from(inline[1], 'base64').toString(), url };
  const json = readSource(resolve(dirname(path), decodeURIComponent(target)));
  return json === undefined ? undefined : { json, url: new URL(target, url).href };
}

export { toProfile, type Coverage } from '../../core/coverage/coverage';
export type { V8Coverage };

export interface CoverageOptions {
  map?: PathMap;
  /** Paths under this folder become relative to it. */
  root?: string;
  /** Also keep what each named test ran. */
  byTest?: boolean;
}

/** Reads many runs of one program, working out each script's lines and source map only once. */
export class CoverageLoader {
  private readonly sources: LocalSources;

  constructor(private readonly options: CoverageOptions = {}) {
    this.sources = new LocalSources(options.map ?? [], options.root);
  }

  /** Throws an `InputError` for a file that is unknown, truncated or without per-line data. */
  async read(file: string): Promise<Coverage> {
    return this.parse(file, await readReportText(file));
  }

  /** As `read`, for a report that a tool printed. `name` stands for it in messages. */
  parse(name: string, text: string): Coverage {
    return parseCoverage(name, text, this.sources, this.options.byTest);
  }

  /** Converts what V8 handed over in memory. Scripts that cannot be placed are left out and named in `warnings`. */
  fromV8(coverage: V8Coverage): Coverage {
    const builder = new CoverageBuilder(this.sources);
    addScripts(coverage, builder);
    return { format: 'v8', ...builder };
  }
}

export const readCoverage = (file: string, options?: CoverageOptions): Promise<Coverage> =>
  new CoverageLoader(options).read(file);
