import type { Engine } from './engine';
import type { ReviewOptions } from '../../core/views/review';
import { knownFailureLeads, type Lead } from '../../core/review/lead';
import { outdatedVerdicts } from './change-leads';
import { changedPredictions } from './api/predictions';
import { checkViolations } from './api/checks';

/** Gives the executions that a review takes before it follows its strategy. */
export type LeadSource = (engine: Engine, options: ReviewOptions) => Lead[] | Promise<Lead[]>;

const knownFailures: LeadSource = (engine) => knownFailureLeads(engine.corpus);

export const LEAD_SOURCES: readonly LeadSource[] = [
  knownFailures,
  outdatedVerdicts,
  changedPredictions,
  checkViolations,
];
