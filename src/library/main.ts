import { randomUUID } from 'node:crypto';
import { validate } from '../core/errors';
import type { Report, ReportOptions } from '../core/report/report';
import { answerSchema, type Answer } from '../core/review/answer';
import type { Interval } from '../core/risk/interval';
import type { ExecutionView } from '../core/views/execution';
import type { ReportFormat } from '../core/views/report';
import type { ReviewOptions } from '../core/views/review';
import { reportOf } from '../node/engine/api/report';
import { executionView } from '../node/engine/content-view';
import { Engine } from '../node/engine/engine';
import { startReview } from '../node/engine/start-review';
import { REPORT_FORMATS } from '../node/report';

export { InputError } from '../core/errors';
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

export async function openCorpus(
  folder: string,
  options: { reviews?: string; reviewer?: string } = {},
): Promise<OpenCorpus> {
  const engine = await Engine.open({ ...options, folder });
  return {
    async review(reviewOptions) {
      const session = await startReview(engine, { ...reviewOptions, run: reviewOptions?.run ?? randomUUID() });
      const { reviewed } = session;
      return {
        next() {
          const { offer } = session.step();
          return offer && { ...executionView(reviewed, reviewed.corpus.executions[offer.index].id), why: offer.why };
        },
        answer: (answer, ms) => session.answer(validate(answerSchema, answer), ms),
        undo: () => session.undo(),
        risk: () => session.strategy.risk(),
      };
    },
    report(reportOptions = {}) {
      engine.log.refresh();
      return reportOf(engine, reportOptions);
    },
  };
}

export const formatReport = (report: Report, format: ReportFormat): string => REPORT_FORMATS[format](report);
