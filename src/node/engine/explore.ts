import { embeddingSource } from '../../core/analysis/embedding/embeddings';
import { InputError } from '../../core/base/errors';
import { jsonText } from '../../core/base/format';
import type { Task } from '../../core/base/task';
import { selectorName } from '../../core/checks/selectors';
import { labelsOf } from '../../core/corpus/corpus';
import { coloursByLabel, coloursByRegion, coloursBySet, coloursByVerdict } from '../../core/explore/colours';
import { groupExecutions } from '../../core/explore/groups';
import { layoutOf } from '../../core/explore/layout';
import { candidatesFor, exampleOf, matchesText, patternsOf } from '../../core/explore/search';
import { indicesOf, retrieve } from '../../core/explore/set';
import type { Colouring, Example, Group, MapColours, MapView, SearchQuery } from '../../core/explore/views';
import { mapSvg } from '../charts/svg';
import { screenOf } from '../credentials/screen';
import { writeWhole } from '../files/files';
import { TimeLimit } from '../files/time-limit';
import { readSet, readSets } from '../store/set-files';
import { regionsOf } from './corpus';
import type { Engine } from './engine';
import { setsApi } from './sets';

const limitOn = ({ regex, flags }: SearchQuery): TimeLimit =>
  new TimeLimit(regex ? selectorName({ regex, flags }) : 'the search');

export async function findExecutions({ reviewed, corpus }: Engine, query: SearchQuery, task?: Task): Promise<number[]> {
  const patterns = patternsOf(query);
  const indices = candidatesFor(reviewed, query);
  if (patterns.length === 0) return indices;
  const executions = indices.map((index) => corpus.executions[index]);
  const matches = await limitOn(query).mapInTurns(executions, (one) => matchesText(one, patterns, query.on), task);
  return indices.filter((_, at) => matches[at]);
}

export const exploreApi = {
  ...setsApi,

  searchable: ({ corpus }: Engine): { labels: string[]; hasCoverage: boolean } => ({
    labels: labelsOf(corpus),
    hasCoverage: corpus.profileKeys.length > 0,
  }),

  find: async (engine: Engine, query: SearchQuery, task?: Task): Promise<string[]> =>
    (await findExecutions(engine, query, task)).map((index) => engine.corpus.executions[index].id),

  search: async (engine: Engine, query: SearchQuery, task?: Task): Promise<Group[]> =>
    groupExecutions(engine.corpus, await findExecutions(engine, query, task)),

  group: ({ corpus }: Engine, { ids }: { ids: string[] }): Group[] => groupExecutions(corpus, indicesOf(corpus, ids)),

  examples(
    { reviewed, corpus }: Engine,
    { ids, query = {} }: { ids: string[]; query?: SearchQuery },
  ): Promise<Example[]> {
    const [pattern] = patternsOf(query);
    const known = ids.filter((id) => corpus.indexOf.has(id)).map((id) => ({ id }));
    return limitOn(query).mapInTurns(known, ({ id }) => exampleOf(reviewed, reviewed.indexOf(id), pattern, query.on));
  },

  async similar(
    { folder, corpus }: Engine,
    params: { name: string; count?: number; groups?: number },
  ): Promise<Group[]> {
    const found = retrieve(corpus, await readSet(folder, params.name), params.count);
    return groupExecutions(corpus, found, { most: params.groups, isRanked: true });
  },

  map({ corpus }: Engine): MapView {
    if (!embeddingSource(corpus)) throw new InputError('a map needs text, coverage, embeddings or probabilities');
    const { x, y } = layoutOf(corpus);
    const rounded = (values: Float32Array): number[] => Array.from(values, (value) => Math.round(value * 1e5) / 1e5);
    return { ids: corpus.executions.map(({ id }) => id), x: rounded(x), y: rounded(y) };
  },

  async mapColours(engine: Engine, { by }: { by: Colouring }): Promise<MapColours> {
    const { reviewed, folder } = engine;
    if (by === 'set') return coloursBySet(reviewed, (await readSets(folder)).sets);
    if (by === 'region') return coloursByRegion(reviewed, regionsOf(engine));
    return by === 'verdict' ? coloursByVerdict(reviewed) : coloursByLabel(reviewed);
  },

  /** Gives the map as text, or writes that to `file` with credentials blanked. */
  async exportMap(
    engine: Engine,
    { by, format, file }: { by: Colouring; format: 'json' | 'svg'; file?: string },
  ): Promise<string | undefined> {
    engine.refuseCorpusFile(file);
    const view = exploreApi.map(engine);
    const colours = await exploreApi.mapColours(engine, { by });
    const points = view.ids.map((id, at) => {
      const { name, estimated } = colours.legend[colours.entries[at]] ?? {};
      return { id, x: view.x[at], y: view.y[at], [by]: name, estimated: estimated || undefined };
    });
    const textOf = (listed: typeof points): string =>
      format === 'svg' ? mapSvg(view, colours) : `${jsonText({ points: listed })}\n`;
    if (file === undefined) return textOf(points);
    await writeWhole(file, textOf(screenOf(engine.settings).blankAll(points)));
  },
};
