import { plural } from '../core/base/format';

export { describeSuspect, statusOf } from '../core/report/outline';

/** What an export wrote, and how many executions it passed over because they hold a credential. */
export interface Exported {
  written: number;
  withheld: number;
}

/** A sentence to put after another, or nothing. */
export const describeLeftOut = ({ withheld }: Pick<Exported, 'withheld'>): string =>
  withheld > 0 ? ` Left out ${plural(withheld, 'execution')} with a credential.` : '';

/** `noun` is what was written, and `target` the file or folder. */
export const describeExport = (exported: Exported, noun: string, target: string): string =>
  `Wrote ${plural(exported.written, noun)} to ${target}.${describeLeftOut(exported)}`;

export const DEFAULT_FIXTURES = 3;
