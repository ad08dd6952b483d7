import { plural } from '../core/base/format';

export const REPORT_EXTENSIONS = { html: 'html', markdown: 'md', json: 'json', csv: 'csv', sarif: 'sarif' };

export type ReportFormat = keyof typeof REPORT_EXTENSIONS;

/** What an export wrote, and how many executions it passed over because they hold a credential. */
export interface Exported {
  written: number;
  withheld: number;
}

/** A sentence to put after another, or nothing. */
export const describeLeftOut = ({ withheld }: Pick<Exported, 'withheld'>): string =>
  withheld > 0 ? ` Left out ${plural(withheld, 'execution')} with a credential.` : '';
