import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { lookUp, validate } from '../core/base/errors';
import type { Interval } from '../core/base/interval';
import { PROFILE_KINDS } from '../core/corpus/profile-key';
import type { ExecutionView } from '../core/corpus/views';
import type { Report, ReportOptions } from '../core/report/report';
import { answerSchema, type Answer } from '../core/review/log/entries';
import type { ReviewOptions } from '../core/review/session/views';
import { Engine } from '../node/engine/engine';
import { reportOf } from '../node/engine/report';
import { startReview } from '../node/engine/review';
import { REPORT_FORMATS } from '../node/report';
import { executionView } from '../node/store/views';
import type { ReportFormat } from '../protocol/report';

export { InputError } from '../core/base/errors';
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
  const engine = await Engine.open({ ...validate(openOptionsSchema, options), folder });
  return {
    async review(reviewOptions = {}) {
      const { run = randomUUID(), ...rest } = validate(reviewOptionsSchema, reviewOptions);
      const session = await startReview(engine, { ...rest, run });
      const { reviewed } = session;
      return {
        next() {
          const { offer } = session.step();
          return offer && { ...executionView(reviewed, reviewed.corpus.executions[offer.index].id), why: offer.why };
        },
        answer: (answer, ms) => session.answer(validate(answerSchema, answer), validate(timeSchema, { ms }).ms),
        undo: () => session.undo(),
        risk: () => session.assessment().risk,
      };
    },
    async report(reportOptions = {}) {
      engine.log.refresh();
      return reportOf(engine, validate(reportOptionsSchema, reportOptions));
    },
  };
}

export const formatReport = (report: Report, format: ReportFormat): string =>
  lookUp(REPORT_FORMATS, format, 'format')(report);
