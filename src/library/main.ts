import * as z from 'zod';
import { validate } from '../core/base/errors';
import type { Interval } from '../core/base/statistics';
import { openLocalEngine } from '../node/engine';
import type { ReportFormat } from '../node/engine/report';
import { PROFILE_KINDS } from '../protocol/review';
import type { Answer, ExecutionView, Report, ReportOptions, ReviewOptions } from '../protocol/types';

export { InputError } from '../core/base/errors';
export { formatReport } from '../node/engine/report';
export type { Answer, ExecutionView, Interval, Report, ReportFormat, ReportOptions, ReviewOptions };

export interface Review {
  /** The execution to review, until it is answered. Undefined once the budget is spent or none is left. */
  next(): (ExecutionView & { why: string }) | undefined;
  /** Returns once the answer is on disk. A time budget counts `ms`. */
  answer(answer: Answer, ms?: number): void;
  undo(): void;
  risk(): Interval;
}

export interface OpenCorpus {
  review(options?: Partial<ReviewOptions>): Promise<Review>;
  report(options?: ReportOptions): Promise<Report>;
}

// A caller in plain JavaScript can pass anything, and a log that holds it could not be read again.
const reviewOptionsSchema = z
  .strictObject({
    run: z.string(),
    strategy: z.string(),
    budget: z.string(),
    seed: z.number(),
    linkage: z.string(),
    profile: z.enum(PROFILE_KINDS),
    split: z.string(),
    scope: z.object({ name: z.string(), ids: z.array(z.string()) }),
  })
  .partial() satisfies z.ZodType<Partial<ReviewOptions>>;
const openOptionsSchema = z.strictObject({ reviews: z.string(), reviewer: z.string() }).partial();
const timeSchema = z.object({ ms: z.number().min(0).optional() });
const reportOptionsSchema = z.strictObject({ includeContent: z.boolean(), maxRisk: z.number().min(0) }).partial();

export async function openCorpus(
  folder: string,
  options: { reviews?: string; reviewer?: string } = {},
): Promise<OpenCorpus> {
  const engine = await openLocalEngine({ ...validate(openOptionsSchema, options), folder }, [
    'review',
    'edits',
    'report',
  ]);
  return {
    async review(reviewOptions = {}) {
      const own = engine.another();
      await own.startReview(validate(reviewOptionsSchema, reviewOptions));
      return {
        next() {
          const turn = own.nextTurn();
          return turn.done ? undefined : { ...own.execution({ id: turn.id }), why: turn.why };
        },
        answer: (answer, ms) => own.answer({ answer, ...validate(timeSchema, { ms }) }),
        undo: () => void own.undo(),
        risk: () => own.reviewEstimate().risk,
      };
    },
    async report(reportOptions = {}) {
      engine.refreshLog();
      return engine.report(validate(reportOptionsSchema, reportOptions));
    },
  };
}
