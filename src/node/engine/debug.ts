import { InputError } from '../../core/base/errors';
import { plural, regionKey } from '../../core/base/format';
import type { Interval } from '../../core/base/statistics';
import type { Task } from '../../core/base/task';
import type { Comparison, ContentView } from '../../core/corpus/views';
import {
  coverageOf,
  suspectsOf,
  type FileCoverageView,
  type Launch,
  type RegionSuspects,
} from '../../core/debug/suspects';
import { debuggingLeads, nearestPass, needsDebugging, worklistOf } from '../../core/debug/worklist';
import { relatedRegions } from '../../core/report/related-regions';
import type { Region } from '../../core/review/risk/regions';
import type { Lead } from '../../core/review/session/leads';
import type { Exported } from '../../protocol/report';
import { writeFixtures, type FixtureOptions } from '../debug/fixtures';
import { prepareLaunch } from '../debug/launch';
import { MOST_RUNS, shrinkInput } from '../debug/shrink-input';
import { writeWhole } from '../files/files';
import { programFolder } from '../run/program';
import { bytesView, contentView, sideOf } from '../store/views';
import { regionsOf, regionWith } from './corpus';
import type { Engine } from './engine';

function passingComparison({ reviewed, corpus }: Engine, index: number): Comparison | undefined {
  const { id, input, output } = corpus.executions[nearestPass(reviewed, index) ?? -1] ?? {};
  return output && { title: `Nearest pass: ${id}`, output: contentView(output), input: input && contentView(input) };
}

function* withNearestPass(engine: Engine, leads: Iterable<Lead>): Generator<Lead> {
  for (const lead of leads) yield { ...lead, comparison: () => passingComparison(engine, lead.index) };
}

const regionsToDebug = (engine: Engine, symptoms?: readonly string[]): Region[] =>
  symptoms ? [regionWith(engine, symptoms)] : regionsOf(engine).filter(needsDebugging);

export function failuresAskedFor(engine: Engine, { symptoms }: { symptoms?: readonly string[] }): Iterable<Lead> {
  const first = regionsToDebug(engine, symptoms).find(({ status }) => status !== 'fixed');
  if (!first) throw new InputError('there is no open failure to debug');
  return withNearestPass(engine, debuggingLeads(engine.reviewed, engine.session.use, symptoms && first.symptoms));
}

export interface DebugPlan extends RegionSuspects {
  risk: Interval;
  /** In the order in which a review of the region offers them. */
  executions: string[];
}

export const debugApi = {
  /** For each region, by falling risk. `root` is the folder that relative paths start in. */
  suspects(engine: Engine): { root: string; regions: RegionSuspects[] } {
    const regions = regionsOf(engine).map((region) => ({
      symptoms: region.symptoms,
      suspects: suspectsOf(engine.reviewed, region),
    }));
    const related = relatedRegions(regions);
    return {
      root: programFolder(engine.folder, engine.settings.capture),
      regions: regions.map((region, i) => ({ ...region, related: related[i].map((other) => regions[other].symptoms) })),
    };
  },

  /** For one region, or for each that needs debugging. */
  debugPlans(engine: Engine, { symptoms }: { symptoms?: readonly string[] }): DebugPlan[] {
    const suspects = new Map(debugApi.suspects(engine).regions.map((one) => [regionKey(one.symptoms), one]));
    const idOf = ({ index }: Lead): string => engine.corpus.executions[index].id;
    return regionsToDebug(engine, symptoms).map((region) => ({
      ...suspects.get(regionKey(region.symptoms))!,
      risk: region.risk,
      executions: [...new Set(worklistOf(engine.reviewed, region).map(idOf))],
    }));
  },

  passingComparison: (engine: Engine, { id }: { id: string }): Comparison | undefined =>
    passingComparison(engine, engine.reviewed.indexOf(id)),

  nearestPass(engine: Engine, { id }: { id: string }): string {
    const index = nearestPass(engine.reviewed, engine.reviewed.indexOf(id));
    if (index === undefined) throw new InputError('no other execution has passed yet');
    return engine.corpus.executions[index].id;
  },

  coverage(
    { corpus, reviewed, folder, settings }: Engine,
    { id }: { id: string },
  ): { root: string; files: FileCoverageView[] } {
    const files = coverageOf(corpus, reviewed.indexOf(id));
    if (files.length === 0) throw new InputError('this corpus has no coverage of lines or functions');
    return { root: programFolder(folder, settings.capture), files };
  },

  prepareLaunch: (engine: Engine, { id, scratch }: { id: string; scratch: string }): Launch =>
    prepareLaunch(engine, regionsOf(engine), id, scratch),

  /** Also writes the shrunk input to `file`, if given. */
  async shrink(
    engine: Engine,
    { id, file }: { id: string; file?: string },
    task?: Task,
  ): Promise<{ input: ContentView; bytes: Uint8Array; summary: string }> {
    engine.refuseCorpusFile(file);
    const { input, isMinimal } = await shrinkInput(engine, id, task);
    if (file !== undefined) await writeWhole(file, input);
    const before = sideOf(engine.corpus, id, 'input');
    const limit = isMinimal ? '' : `, stopping at the limit of ${MOST_RUNS} runs`;
    const summary = `Shrank the input from ${plural(before.bytes, 'byte')} to ${input.length}${limit}.`;
    return { input: bytesView(input, before.language), bytes: new Uint8Array(input), summary };
  },

  exportFixtures: (
    engine: Engine,
    { symptoms, ...options }: FixtureOptions & { symptoms: readonly string[] },
    task?: Task,
  ): Promise<Exported> => writeFixtures(engine, regionWith(engine, symptoms), options, task),
};
