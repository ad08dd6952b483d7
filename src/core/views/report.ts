export const REPORT_EXTENSIONS = { html: 'html', markdown: 'md', json: 'json', csv: 'csv', sarif: 'sarif' };

export type ReportFormat = keyof typeof REPORT_EXTENSIONS;
