import { knownFailureLeads, type Lead } from '../../core/review/lead';
import type { ReviewOptions } from '../../core/views/review';
import type { Engine } from './engine';

/** Gives the executions that a review takes before it follows its strategy. */
type LeadSource = (engine: Engine, options: ReviewOptions) => Lead[] | Promise<Lead[]>;

const knownFailures: LeadSource = (engine) => knownFailureLeads(engine.corpus);

// Each of the rest is loaded only where it may have something to give, so that a review starts quickly.
const outdatedVerdicts: LeadSource = async (engine) =>
  engine.reviewed.state.awaiting().length > 0 ? (await import('./change-leads')).outdatedVerdicts(engine) : [];

const changedPredictions: LeadSource = async (engine, options) =>
  engine.corpus.isClassifier ? (await import('./api/predictions')).changedPredictions(engine, options) : [];

const checkViolations: LeadSource = async (engine) =>
  engine.settings.checks.length > 0 ? (await import('./api/checks')).checkViolations(engine) : [];

export const LEAD_SOURCES: readonly LeadSource[] = [
  knownFailures,
  outdatedVerdicts,
  changedPredictions,
  checkViolations,
];
