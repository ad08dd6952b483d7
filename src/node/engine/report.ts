import path from 'node:path';
import { lookUp } from '../../core/base/errors';
import { regionKey } from '../../core/base/format';
import { bugReportOutline } from '../../core/report/outline';
import { buildReport, type Report, type ReportOptions } from '../../core/report/report';
import { BLANK } from '../credentials/scan';
import { screenOf } from '../credentials/screen';
import { writeWhole } from '../files/files';
import { REPORT_FORMATS, withOrigin, type ReportFormat } from '../report';
import { toMarkdown } from '../report/markdown';
import { findExecution } from '../store/views';
import { riskBeforeOf } from './changes';
import { regionWith } from './corpus';
import type { Engine } from './engine';

export type { ReportFormat };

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

export const formatReport = (report: Report, format: ReportFormat): string =>
  lookUp(REPORT_FORMATS, format, 'format').write(report);

/** A report's text comes back, unless it is written to `file`. */
async function deliver(engine: Engine, text: string, file?: string): Promise<string> {
  engine.refuseCorpusFile(file);
  if (file !== undefined) await writeWhole(file, text);
  return file === undefined ? text : '';
}

export const reportApi = {
  report: reportOf,

  async exportReport(
    engine: Engine,
    { format, file, ...options }: ReportOptions & { format: ReportFormat; file?: string },
  ): Promise<{ text: string; gate: Report['gate'] }> {
    const report = await reportOf(engine, options);
    return { text: await deliver(engine, formatReport(report, format), file), gate: report.gate };
  },

  /** One region, in Markdown. */
  async bugReport(
    engine: Engine,
    { symptoms, file, ...options }: ReportOptions & { symptoms: readonly string[]; file?: string },
  ): Promise<string> {
    const key = regionKey(regionWith(engine, symptoms).symptoms);
    const report = await reportOf(engine, options);
    const region = report.regions.find((one) => regionKey(one.symptoms) === key)!;
    return deliver(engine, toMarkdown(bugReportOutline(report, region)), file);
  },
};
