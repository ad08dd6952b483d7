import { formatCount, plural } from '../core/base/format';
import type { CaptureSettings } from '../core/settings/capture';

export interface CaptureRequest {
  corpus: string;
  /** The absolute path that `corpus` and the given inputs are relative to. A given program runs here. */
  from: string;
  /** With a `command` or a `function`, these are the whole settings. Without, they amend the corpus's own. */
  settings?: Partial<Omit<CaptureSettings, 'cwd' | 'idFolders'>>;
  /** As `2/4`. */
  shard?: string;
  jobs?: number;
  /** Keep the executions whose input has not changed, and run only the rest. */
  onlyNew?: boolean;
  /** Drop the executions whose inputs are no longer found, and their history, instead of running the corpus's copies. */
  prune?: boolean;
  /** Consent to replace executions that a script wrote. Their file is kept under another name. */
  replace?: boolean;
  /** Discard what an interrupted capture had done. */
  restart?: boolean;
  /** Carry on even if the first runs all crash or yield no coverage. */
  keepGoing?: boolean;
}

/** How a capture differs from the one that it replaced. */
export interface Changes {
  added: number;
  changed: number;
  removed: number;
}

/** An execution or a training item that is kept from git, and the kind of credential that it holds. */
export interface Withheld {
  id: string;
  kind: string;
}

export interface CaptureSummary {
  executions: number;
  preset: string;
  /** Largest group first. */
  crashGroups: { cause: string; count: number; smallest: string }[];
  /** Absent for a new corpus. */
  changes?: Changes;
  withheld: Withheld[];
  /** What the user should know of how it went. */
  notes: string[];
}

export function describeCapture({ executions, crashGroups, changes }: CaptureSummary): string {
  const crashed = crashGroups.reduce((total, { count }) => total + count, 0);
  const crashes = crashed > 0 ? `, of which ${formatCount(crashed)} crashed` : '';
  const counts = Object.entries(changes ?? {}).flatMap(([kind, n]) => (n > 0 ? `${formatCount(n)} ${kind}` : []));
  const since = changes ? ` Since the last capture: ${counts.join(', ') || 'no change'}.` : '';
  return `Captured ${plural(executions, 'execution')}${crashes}.${since}`;
}
