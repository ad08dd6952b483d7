import type { Coverage } from '../../core/coverage/coverage';
import { parseCoverage } from '../../core/coverage/parse';
import type { PathMap } from '../../core/coverage/paths';
import { CoverageBuilder } from '../../core/coverage/reader';
import { addScripts, type V8Coverage } from '../../core/coverage/v8/convert';
import { readReportText } from '../read';
import { LocalSources } from './sources';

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
