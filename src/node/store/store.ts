import path from 'node:path';
import type { Task } from '../../core/base/task';
import type { Corpus } from '../../core/corpus/corpus';
import { ReviewedCorpus } from '../../core/review/log/reviewed-corpus';
import type { Settings } from '../../core/settings/settings';
import { defaultReviewer, FolderLog } from './folder-log';
import { REVIEWS_FOLDER, stampOf } from './layout';
import { openCorpus, readHistory } from './open-corpus';
import { captureWarnings } from './part-notes';
import { readSettings } from './settings-file';
import { describeLacking, lackingExecutions } from './withheld';

export interface EngineOptions {
  folder: string;
  /** Where the logs are, if not in the corpus. */
  reviews?: string;
  reviewer?: string;
}

/** A corpus's folder, as it was when it was read, with its log. */
export class Store {
  constructor(
    readonly folder: string,
    readonly log: FolderLog,
    readonly reviewed: ReviewedCorpus,
    /** Differs between two readings of the corpus if its files do. */
    readonly stamp: string,
    /** Why the corpus is not the result of one whole capture. */
    readonly flaws: readonly string[],
  ) {}

  static async open<T extends Store>(
    this: new (...parts: ConstructorParameters<typeof Store>) => T,
    { folder, reviews, reviewer }: EngineOptions,
    task: Task = {},
  ): Promise<T> {
    const stamp = await stampOf(folder);
    const settings = await readSettings(folder);
    const history = await readHistory(folder, settings);
    const [name, corpus] = await Promise.all([
      reviewer?.trim() || defaultReviewer(folder),
      openCorpus(folder, { settings, history }, task),
    ]);
    const log = new FolderLog(reviews ?? path.join(folder, REVIEWS_FOLDER), name);
    const [warnings, lacking] = await Promise.all([captureWarnings(folder), lackingExecutions(folder)]);
    return new this(folder, log, new ReviewedCorpus(corpus, settings, log, { history, lacking }), stamp, warnings);
  }

  get corpus(): Corpus {
    return this.reviewed.corpus;
  }

  get warnings(): string[] {
    const { lacking } = this.reviewed;
    return [...this.flaws, ...(lacking > 0 ? [describeLacking(lacking)] : []), ...this.log.warnings];
  }

  get settings(): Settings {
    return this.reviewed.settings;
  }

  /** Whether the executions or the settings have changed on disk since they were read. */
  async isStale(): Promise<boolean> {
    return (await stampOf(this.folder)) !== this.stamp;
  }
}
