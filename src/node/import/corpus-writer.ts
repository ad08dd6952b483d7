import { randomUUID } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { mkdir, realpath, rm, rmdir } from 'node:fs/promises';
import path from 'node:path';
import { InputError, namedAt, type Place } from '../../core/base/errors';
import { plural } from '../../core/base/format';
import { LIMITS } from '../../core/base/limits';
import { shardOf } from '../../core/base/shard';
import type { Task } from '../../core/base/task';
import type { Side } from '../../core/corpus/corpus';
import { extensionOf } from '../../core/corpus/languages';
import type { ExecutionRecord, TrainingItem } from '../../core/corpus/record';
import { crashCause } from '../../core/crashes/crashes';
import type { Changes, Withheld } from '../../protocol/capture';
import { Screen } from '../credentials/screen';
import { fileError } from '../files/files';
import { readBytes } from '../files/read';
import { asOnlyWriter, type Claim } from '../store/claim';
import { makeIgnoredFolder } from '../store/git-files';
import { filesMatching } from '../store/layout';
import { KeptExecutions, surveyCorpus, type Survey } from '../store/ownership';
import { Replacement } from '../store/replacement';
import { readSettings } from '../store/settings-file';
import { storeContent } from '../store/store-content';

const EXECUTIONS_NAME = 'executions.jsonl';
const STAGING_FOLDER = /^\.import-[\da-f-]{36}$/;

/** The training file stays unless a new one is given. */
export const outgoingFiles = ({ replaced, training }: Survey, request: { training?: string }): string[] => [
  ...replaced,
  ...(request.training === undefined ? [] : training),
];

/** The names of the corpus's files that an import would replace. */
export async function filesToReplace(request: { out: string; training?: string }): Promise<string[]> {
  return outgoingFiles(await surveyCorpus(request.out, EXECUTIONS_NAME), request).map((file) => path.basename(file));
}

function readContent(file: string, row?: Place): Buffer {
  try {
    if (!statSync(file).isFile()) throw new InputError('is not a file', { file });
    return readBytes(file, LIMITS.content);
  } catch (error) {
    throw namedAt(row, fileError(error, 'read', { file }));
  }
}

/** Taking the old file's name makes the replacement one rename. A shard's name would say that others are missing. */
const nameAfter = (old: readonly string[], otherwise: string): string =>
  path.basename(old.find((file) => !shardOf(file)) ?? otherwise);

export interface Written {
  /** How the executions differ from those that they replace, if there were any. */
  changes?: Changes;
  withheld: Withheld[];
  notes: string[];
}

/** Builds the new corpus in a hidden folder, and moves it into place only when it is whole. */
export class CorpusWriter {
  private readonly staging: string;
  /** What a reviewer would see of each new execution, to compare with the old ones. */
  private readonly incoming = new Map<string, ExecutionRecord>();
  private normalRunsWithStderr = 0;

  private constructor(
    private readonly corpus: string,
    private readonly claim: Claim,
    readonly survey: Survey,
  ) {
    this.staging = path.join(corpus, `.import-${randomUUID()}`);
  }

  /** Lends the only writer that a folder has meanwhile. */
  static async lend<T>(folder: string, task: Task, use: (writer: CorpusWriter) => Promise<T>): Promise<T> {
    const isNew = !existsSync(folder);
    try {
      await mkdir(folder, { recursive: true });
      const corpus = await realpath(folder);
      return await asOnlyWriter({ ...task, corpus }, async (claim) =>
        use(new CorpusWriter(corpus, claim, await surveyCorpus(corpus, EXECUTIONS_NAME))),
      );
    } catch (error) {
      throw fileError(error, 'write the corpus', { file: folder });
    } finally {
      // Only an empty folder can be removed, which is what a failed first import leaves.
      if (isNew) await rmdir(folder).catch(() => undefined);
    }
  }

  /** Takes the file that a record names into the corpus, and makes the record name the copy. */
  async takeIn(record: ExecutionRecord, side: Side, row?: Place): Promise<void> {
    const file = record[side];
    if (file === undefined) return;
    const language = record[`${side}Language`];
    const fields = await storeContent(this.staging, side, readContent(file, row), extensionOf(file));
    Object.assign(record, { [side]: undefined }, fields, language && { [`${side}Language`]: language });
  }

  async write(executions: AsyncIterable<ExecutionRecord>, training?: TrainingItem[]): Promise<Written> {
    const { corpus, staging, survey, claim } = this;
    const { notCredentials, capture } = await readSettings(corpus);
    const screen = new Screen(notCredentials, capture);
    const keptExecutions = await KeptExecutions.read(survey);
    const replacement = new Replacement({ corpus, staging, survey, keptExecutions, screen, signal: claim.signal });
    try {
      await this.makeStaging();
      const records = this.remembering(executions, capture?.normalExitCodes);
      await replacement.draftExecutions(nameAfter(survey.replaced, EXECUTIONS_NAME), records);
      if (training) await replacement.draftTraining(nameAfter(survey.training, 'training.jsonl'), training);
      const changes = await replacement.draftHistory((id) => this.incoming.get(id)!, { all: true });
      await replacement.draftNote();
      claim.confirm();
      replacement.moveIn({ clearFirst: true });
      await replacement.tidy();
      return { changes, withheld: replacement.withheld, notes: [...this.stderrNotes(), ...replacement.notes] };
    } finally {
      await rm(staging, { recursive: true, force: true }).catch(() => undefined);
    }
  }

  private stderrNotes(): string[] {
    if (this.normalRunsWithStderr === 0) return [];
    const runs = plural(this.normalRunsWithStderr, 'execution');
    return [`Left out the standard error of ${runs} with no exit code, signal or time-out that marks a crash`];
  }

  private async *remembering(
    records: AsyncIterable<ExecutionRecord>,
    normalExitCodes?: number[],
  ): AsyncGenerator<ExecutionRecord> {
    for await (const record of records) {
      if (record.stderr && !crashCause({ ...record, stderr: undefined }, normalExitCodes)) this.normalRunsWithStderr++;
      if (this.survey.replaced.length > 0)
        this.incoming.set(record.id, { ...record, profile: undefined, embedding: undefined });
      yield record;
    }
  }

  /** An import that was killed leaves its hidden folder, which can be as large as the corpus. */
  private async makeStaging(): Promise<void> {
    for (const left of await filesMatching(this.corpus, STAGING_FOLDER))
      await rm(left, { recursive: true, force: true });
    makeIgnoredFolder(this.staging);
  }
}
