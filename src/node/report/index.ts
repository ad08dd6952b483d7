import { jsonText } from '../../core/base/format';
import { reportOutline } from '../../core/report/outline';
import type { Report } from '../../core/report/report';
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

interface Format {
  label: string;
  description: string;
  extension: string;
  write(report: Report): string;
}

export const REPORT_FORMATS = {
  html: {
    label: 'HTML',
    description: 'one page that opens offline and prints well',
    extension: 'html',
    write: (report) => toHtml(`Risk report: ${report.corpus}`, reportOutline(report)),
  },
  markdown: {
    label: 'Markdown',
    description: 'for a pull request or a wiki',
    extension: 'md',
    write: (report) => toMarkdown(reportOutline(report)),
  },
  json: {
    label: 'JSON',
    description: 'every figure and id, for scripts',
    extension: 'json',
    write: (report) => `${jsonText(report)}\n`,
  },
  csv: { label: 'CSV', description: 'a row for each region, for a spreadsheet', extension: 'csv', write: regionsCsv },
  sarif: {
    label: 'SARIF',
    description: 'located at the suspects, for code scanning',
    extension: 'sarif',
    write: (report) => `${jsonText(toSarif(report, originOf(report)))}\n`,
  },
} satisfies Record<string, Format>;

export type ReportFormat = keyof typeof REPORT_FORMATS;

export const reportFormats = (): (Omit<Format, 'write'> & { name: ReportFormat })[] =>
  Object.entries(REPORT_FORMATS).map(([name, { write, ...format }]) => ({ name: name as ReportFormat, ...format }));
