import path from 'node:path';
import { InputError } from '../../core/base/errors';
import { regionKey } from '../../core/base/format';
import { bugReportOutline } from '../../core/report/outline';
import { buildReport, type Report, type ReportOptions } from '../../core/report/report';
import { BLANK } from '../credentials/scan';
import { screenOf } from '../credentials/screen';
import { writeWhole } from '../files/files';
import { REPORT_FORMATS, withOrigin, type ReportFormat } from '../report';
import { toMarkdown } from '../report/markdown';
import { isCorpusFile } from '../store/layout';
import { findExecution } from '../store/views';
import { riskBeforeOf } from './changes';
import { regionWith } from './corpus';
import type { Engine } from './engine';

export async function reportOf(engine: Engine, options: ReportOptions): Promise<Report> {
  const about = {
    corpus: path.basename(path.resolve(engine.folder)),
    riskBefore: await riskBeforeOf(engine),
    flaws: engine.flaws,
  };
  const screen = screenOf(engine.settings);
  const report = buildReport(engine.reviewed, about, options, (execution) => screen.isPrivate(execution));
  return withOrigin(screen.blankAll(report), {
    folder: path.resolve(engine.folder),
    capture: engine.settings.capture,
    find(id) {
      if (id.includes(BLANK)) return {};
      const { execution, cause } = findExecution(engine.corpus, id);
      return { input: execution.input, cause, stderr: 'stderr' in execution ? execution.stderr : undefined };
    },
  });
}

export async function saveReport(engine: Engine, file: string, text: string): Promise<void> {
  if (isCorpusFile(engine.folder, engine.log.folder, file))
    throw new InputError('a report cannot take the place of part of the corpus', { file });
  await writeWhole(file, text);
}

export const reportApi = {
  async exportReport(
    engine: Engine,
    { format, file, ...options }: ReportOptions & { format: ReportFormat; file: string },
  ): Promise<void> {
    await saveReport(engine, file, REPORT_FORMATS[format].write(await reportOf(engine, options)));
  },

  /** One region, in Markdown. */
  async bugReport(
    engine: Engine,
    { symptoms, ...options }: ReportOptions & { symptoms: readonly string[] },
  ): Promise<string> {
    const key = regionKey(regionWith(engine, symptoms).symptoms);
    const report = await reportOf(engine, options);
    return toMarkdown(
      bugReportOutline(
        report,
        report.regions.find((region) => regionKey(region.symptoms) === key)!,
      ),
    );
  },
};
