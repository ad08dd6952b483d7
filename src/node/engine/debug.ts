import { InputError } from '../../core/base/errors';
import type { Task } from '../../core/base/task';
import type { Comparison, ContentView } from '../../core/corpus/views';
import { nearestPass } from '../../core/debug/nearest-pass';
import {
  coverageOf,
  suspectsOf,
  type FileCoverageView,
  type Launch,
  type RegionSuspects,
} from '../../core/debug/suspects';
import { debuggingLeads, needsDebugging } from '../../core/debug/worklist';
import { relatedRegions } from '../../core/report/related-regions';
import type { Lead } from '../../core/review/session/leads';
import type { Exported } from '../../protocol/report';
import { writeFixtures, type FixtureOptions } from '../debug/fixtures';
import { prepareLaunch } from '../debug/launch';
import { shrinkInput } from '../debug/shrink-input';
import { programFolder } from '../run/program';
import { bytesView, contentView, sideOf } from '../store/views';
import { regionsOf, regionWith } from './corpus';
import type { Engine } from './engine';

export function passingComparison({ reviewed, corpus }: Engine, index: number): Comparison | undefined {
  const { id, input, output } = corpus.executions[nearestPass(reviewed, index) ?? -1] ?? {};
  return output && { title: `Nearest pass: ${id}`, output: contentView(output), input: input && contentView(input) };
}

function* withNearestPass(engine: Engine, leads: Iterable<Lead>): Generator<Lead> {
  for (const lead of leads) yield { ...lead, comparison: () => passingComparison(engine, lead.index) };
}

export function failuresAskedFor(engine: Engine, { symptoms }: { symptoms?: readonly string[] }): Iterable<Lead> {
  const only = symptoms && regionWith(engine, symptoms);
  if (only ? only.status === 'fixed' : !regionsOf(engine).some(needsDebugging))
    throw new InputError('there is no open failure to debug');
  return withNearestPass(engine, debuggingLeads(engine.reviewed, engine.session.use, only?.symptoms));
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

  async shrink(
    engine: Engine,
    { id }: { id: string },
    task?: Task,
  ): Promise<{ input: ContentView; bytesBefore: number; isMinimal: boolean }> {
    const { input, isMinimal } = await shrinkInput(engine, id, task);
    const { language, bytes } = sideOf(engine.corpus, id, 'input');
    return { input: bytesView(input, language), bytesBefore: bytes, isMinimal };
  },

  exportFixtures: (
    engine: Engine,
    { symptoms, ...options }: FixtureOptions & { symptoms: readonly string[] },
    task?: Task,
  ): Promise<Exported> => writeFixtures(engine, regionWith(engine, symptoms), options, task),
};
