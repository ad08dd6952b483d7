import path from 'node:path';
import { maxBy } from '../../core/collections';
import { coverageOf } from '../../core/debug/coverage';
import { suspectsOf } from '../../core/debug/suspects';
import { regionKey } from '../../core/review/verdict';
import type { Launch, Suspect } from '../../core/views/suspects';
import { hasProgram } from '../checks/commands';
import { regionsOf } from '../engine/api/corpus';
import type { Engine } from '../engine/engine';
import { findExecution, sideOf } from '../engine/find-execution';
import { coverageFileIn, fillIn, mentions, writeInto } from '../run/command';
import { programFolder, programOf } from '../run/program';
import { plainFileName } from './fixtures';

export const isNode = (program: string): boolean => /^node(js)?(\.exe)?$/i.test(path.basename(program));

function breakpointFor(engine: Engine, index: number): Suspect | undefined {
  const verdict = engine.reviewed.state.findingOn(index);
  const regions = regionsOf(engine);
  const chanceIn = ({ likely }: (typeof regions)[number]): number =>
    likely.find((member) => member.index === index)?.chance ?? 0;
  const region = verdict
    ? regions.find(({ symptoms }) => regionKey(symptoms) === regionKey(verdict.symptoms))
    : maxBy(regions.filter(chanceIn), chanceIn);
  const coverage = coverageOf(engine.corpus, index);
  const isReached = ({ file, line }: Suspect): boolean =>
    coverage.some(
      (one) => one.file === file && [...one.lines, ...one.functions].some((spot) => spot.covered && spot.line === line),
    );
  return region && suspectsOf(engine.reviewed, region).find(isReached);
}

/** Writes the execution's input into `scratch`, and says how to run the program on it. Nothing is run. */
export function prepareLaunch(engine: Engine, id: string, scratch: string): Launch {
  const { folder, corpus } = engine;
  const { capture } = engine.settings;
  const { index } = findExecution(corpus, id);
  const inputFile = writeInto(path.join(scratch, 'input'), plainFileName(id), sideOf(corpus, id, 'input').read());
  const command = hasProgram(engine.settings) ? programOf(folder, capture).command : undefined;
  const output = path.join(scratch, `output.${capture?.outputExtension ?? 'txt'}`);
  return {
    command: command && fillIn(command, { input: inputFile, output, coverage: coverageFileIn(scratch) }),
    cwd: programFolder(folder, capture),
    inputFile,
    readsStandardInput: command !== undefined && !mentions(command, 'input'),
    runsOnNode: command !== undefined && (capture?.preset === 'node' || isNode(command[0])),
    breakpoint: index === undefined ? undefined : breakpointFor(engine, index),
  };
}
