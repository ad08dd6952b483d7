import { jsonText } from '../../core/format';
import { reportOutline } from '../../core/report/outline';
import type { Report } from '../../core/report/report';
import { REPORT_EXTENSIONS, type ReportFormat } from '../../core/views/report';
import { regionsCsv } from './csv';
import { toHtml } from './html';
import { toMarkdown } from './markdown';
import { toSarif } from './sarif';

export const REPORT_FORMATS: Record<ReportFormat, (report: Report) => string> = {
  html: (report) => toHtml(`Risk report: ${report.corpus}`, reportOutline(report)),
  markdown: (report) => toMarkdown(reportOutline(report)),
  json: (report) => `${jsonText(report)}\n`,
  csv: regionsCsv,
  sarif: (report) => `${jsonText(toSarif(report))}\n`,
};

/** The format that a file's name asks for, if any. */
export const formatOfFile = (file: string): ReportFormat | undefined =>
  (Object.keys(REPORT_EXTENSIONS) as ReportFormat[]).find((format) =>
    file.toLowerCase().endsWith(`.${REPORT_EXTENSIONS[format]}`),
  );
