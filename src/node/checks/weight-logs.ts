import { factsDifference } from '../../core/checks/compare/difference';
import { indicatorFacts } from '../../core/checks/compare/formats';
import { Unreadable } from '../../core/checks/documents';
import {
  INDICATOR_TOLERANCES,
  indicatorGraph,
  type IndicatorGraph,
  type IndicatorsView,
} from '../../core/checks/training/indicators';
import { InputError } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { readText } from '../read';

function graphIn(file: string): IndicatorGraph {
  try {
    return indicatorGraph(readText(file, LIMITS.content));
  } catch (error) {
    throw error instanceof Unreadable ? new InputError(error.message, { file }) : error;
  }
}

/** The indicator graphs of some weight logs, and how each later one departs from the first. */
export function compareWeightLogs(params: { files: string[]; relativeTolerance?: number }): IndicatorsView {
  const { files, relativeTolerance = INDICATOR_TOLERANCES.relativeTolerance } = params;
  const graphs = files.map(graphIn);
  const [first, ...others] = graphs.map(indicatorFacts);
  const differences = others.flatMap((facts, i) => {
    const difference = factsDifference(first, facts, { ...INDICATOR_TOLERANCES, relativeTolerance });
    return difference ? `In ${files[i + 1]}, ${difference.message}.` : [];
  });
  return { sides: files.map((title, i) => ({ title, graphs: [graphs[i]] })), differences };
}

export const weightLogJobs = { compareWeightLogs };
