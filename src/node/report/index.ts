import { jsonText } from '../../core/base/format';
import { reportOutline } from '../../core/report/outline';
import type { Report } from '../../core/report/report';
import { REPORT_EXTENSIONS, type ReportFormat } from '../../protocol/report';
import { regionsCsv } from './csv';
import { toHtml } from './html';
import { toMarkdown } from './markdown';
import type { Origin } from './places';
import { toSarif } from './sarif';

const origins = new WeakMap<Report, Origin>();

/** A report holds no path of this machine, so what SARIF needs to place its findings is kept beside it. */
export function withOrigin(report: Report, origin: Origin): Report {
  origins.set(report, origin);
  return report;
}

/** A report that was read back from JSON is placed from the current folder. */
const originOf = (report: Report): Origin => origins.get(report) ?? { folder: '.', find: () => ({}) };

export const REPORT_FORMATS: Record<ReportFormat, (report: Report) => string> = {
  html: (report) => toHtml(`Risk report: ${report.corpus}`, reportOutline(report)),
  markdown: (report) => toMarkdown(reportOutline(report)),
  json: (report) => `${jsonText(report)}\n`,
  csv: regionsCsv,
  sarif: (report) => `${jsonText(toSarif(report, originOf(report)))}\n`,
};

/** The format that a file's name asks for, if any. */
export const formatOfFile = (file: string): ReportFormat | undefined =>
  (Object.keys(REPORT_EXTENSIONS) as ReportFormat[]).find((format) =>
    file.toLowerCase().endsWith(`.${REPORT_EXTENSIONS[format]}`),
  );
