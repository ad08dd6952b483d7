import { readFileSync, statSync } from 'node:fs';
import { differenceBetween } from '../../core/checks/compare/difference';
import { Unreadable } from '../../core/checks/documents';
import { textData } from '../../core/checks/subject';
import { INDICATOR_TOLERANCES, indicatorGraph, type IndicatorsView } from '../../core/checks/training/indicators';
import { InputError } from '../../core/errors';
import { MAX_CONTENT_BYTES } from '../corpus/content';
import { decodeText } from '../corpus/lines';
import { fileError } from '../files';

function readLog(file: string): string {
  try {
    if (statSync(file).size <= MAX_CONTENT_BYTES) return decodeText(readFileSync(file), { file });
  } catch (error) {
    throw fileError(error, 'read', { file });
  }
  throw new InputError(`a weight log may be at most ${MAX_CONTENT_BYTES / 2 ** 20} MB`, { file });
}

/** The indicator graphs of some weight logs, and how each later one departs from the first. */
export function compareWeightLogs(params: { files: string[]; relativeTolerance?: number }): IndicatorsView {
  const { files, relativeTolerance = INDICATOR_TOLERANCES.relativeTolerance } = params;
  const logs = files.map(readLog);
  const sides = files.map((file, i) => {
    try {
      return { title: file, graphs: [indicatorGraph(logs[i])] };
    } catch (error) {
      throw error instanceof Unreadable ? new InputError(error.message, { file }) : error;
    }
  });
  const sameness = { ...INDICATOR_TOLERANCES, relativeTolerance, format: 'indicators', mask: String } as const;
  const differences = logs.slice(1).flatMap((log, i) => {
    const difference = differenceBetween(textData(logs[0]), textData(log), sameness);
    return difference ? `In ${files[i + 1]}, ${difference.message}.` : [];
  });
  return { sides, differences };
}

export const weightLogJobs = { compareWeightLogs };
