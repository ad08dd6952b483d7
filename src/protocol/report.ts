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

export const DEFAULT_FIXTURES = 3;

export const describeFixtures = (exported: Exported, folder: string): string =>
  `Wrote ${plural(exported.written, 'fixture')} to ${folder}.${describeLeftOut(exported)}`;
