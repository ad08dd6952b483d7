import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { maxBy } from '../../core/base/collections';
import { LIMITS, MEGABYTE } from '../../core/base/limits';
import { forEachLineAt } from '../../core/base/text';
import type { Content } from '../../core/corpus/corpus';
import { isAbsolute, normalisePath } from '../../core/coverage/paths';
import { endingTrace } from '../../core/crashes/crashes';
import type { CaptureSettings } from '../../core/settings/capture';
import { SETTINGS_FILE } from '../../core/settings/fields';
import { hashOf } from '../files/files';
import { readBytes } from '../files/read';
import { programFolder } from '../run/program';
import { EXECUTIONS_FILE } from '../store/layout';
import { foldersUpFrom, Repository } from './repository';

const LARGEST_MEASURED_BYTES = 4 * MEGABYTE;

/** The corpus that a report is about. */
export interface Origin {
  folder: string;
  capture?: CaptureSettings;
  /** An execution's input, and if it crashed, its whole cause and its standard error. */
  find(id: string): { input?: Content; cause?: string; stderr?: string };
}

/** Where a report's findings lie in the program's repository. Each path is from its root. */
export class Places {
  private readonly corpus: string;
  private readonly program: string;
  private readonly repository: Repository;

  /** `sources` are the suspects' files, as profiles name them. */
  constructor(
    private readonly origin: Origin,
    sources: readonly string[],
  ) {
    this.corpus = realpathSync.native(origin.folder);
    this.program = programFolder(this.corpus, origin.capture);
    this.repository = this.findRepository([...new Set(sources)]);
  }

  /** Undefined for a file that is not the repository's, such as a dependency. */
  ofSource(name: string): string | undefined {
    const found = this.repository.source(this.program, name);
    if (found !== undefined || this.repository.isGit) return found;
    // With no repository to look in, a relative name is taken at its word.
    const plain = normalisePath(name);
    return isAbsolute(plain) || /^(\.\.\/|[^/]*:|$)/.test(plain) ? undefined : plain;
  }

  /** The innermost frame of a crash's stack trace that lies in the repository. */
  ofCrash(id: string): { file: string; line: number } | undefined {
    const lines = stripVTControlCharacters(this.origin.find(id).stderr ?? '').split(/\r?\n/);
    for (const frame of endingTrace(lines)?.fault.frames ?? []) {
      const line = Number.parseInt(frame.position, 10);
      const file =
        frame.origin === 'own' && line > 0 && this.repository.source(this.program, normalisePath(frame.file));
      if (file) return { file, line };
    }
    return undefined;
  }

  /** The nearest thing to an execution that the repository has: its input, else the program, else the corpus. */
  ofExecution(id: string | undefined): string {
    const { repository, corpus, program } = this;
    const { command = [], function: target } = this.origin.capture ?? {};
    const programFiles = target ? [target.replace(/#[^#]*$/, '')] : command;
    const executionsFiles = readdirSync(corpus).filter((name) => EXECUTIONS_FILE.test(name));
    return (
      (id === undefined ? undefined : this.ofInput(id)) ??
      repository.firstOf(programFiles.map((word) => path.resolve(program, word))) ??
      repository.firstOf([SETTINGS_FILE, ...executionsFiles].map((name) => path.join(corpus, name))) ??
      repository.anyFile() ??
      SETTINGS_FILE
    );
  }

  /** In UTF-16 units. It is 0 where the file has no such line, or is too large to be shown. */
  lineLength(file: string, wanted: number): number {
    const absolute = path.join(this.repository.root, file);
    const stats = existsSync(absolute) ? statSync(absolute) : undefined;
    if (!stats?.isFile() || stats.size > LARGEST_MEASURED_BYTES) return 0;
    let length = 0;
    forEachLineAt(readBytes(absolute, LIMITS.content).toString(), (start, end, line) => {
      if (line === wanted) length = end - start;
    });
    return length;
  }

  /** An id is a path from the inputs' folder, or from one above it. The content tells which, if the file is still there. */
  private ofInput(id: string): string | undefined {
    const { repository, program, origin } = this;
    const { input } = origin.find(id);
    if (!input) return undefined;
    const folders = (origin.capture?.inputs ?? []).flatMap((pattern) => foldersUpFrom(path.resolve(program, pattern)));
    const holdsInput = (file: string): boolean =>
      statSync(file).size === input.bytes && hashOf(readBytes(file, LIMITS.content)) === input.hash;
    const original = folders
      .flatMap((folder) => repository.pathOf(path.join(folder, id)) ?? [])
      .find((file) => holdsInput(path.join(repository.root, file)));
    return original ?? (input.file && repository.pathOf(path.join(this.corpus, input.file)));
  }

  /**
   * The program's repository. An imported or a moved corpus does not say where that is: it is then the corpus's or
   * the current folder's, whichever holds more of the suspects.
   */
  private findRepository(sources: readonly string[]): Repository {
    const { corpus, program } = this;
    const knowsProgram = program !== corpus && existsSync(program);
    const own = knowsProgram ? (Repository.around(program) ?? new Repository(realpathSync.native(program))) : undefined;
    const held = (repository: Repository): number => sources.filter((name) => repository.source(program, name)).length;
    if (own && (own.isGit || held(own) > 0)) return own;
    const current = Repository.around(process.cwd());
    const isPlausible = current && (held(current) > 0 || (sources.length === 0 && !own));
    const candidates = [Repository.around(corpus), isPlausible ? current : undefined].flatMap((one) => one ?? []);
    return maxBy(candidates, held) ?? own ?? new Repository(corpus);
  }
}
