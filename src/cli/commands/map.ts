import { Option, type Command } from 'commander';
import path from 'node:path';
import { InputError } from '../../core/errors';
import { jsonText } from '../../core/format';
import { COLOURINGS, type Colouring } from '../../core/views/explore';
import { isCorpusFile, REVIEWS_FOLDER } from '../../node/corpus/layout';
import { screenOf } from '../../node/credentials/screen';
import { exploreApi } from '../../node/engine/api/explore';
import { writeWhole } from '../../node/files';
import { mapSvg } from '../../node/sets/map-svg';
import { corpusCommand, examples, openEngine, type CorpusOptions } from '../options';
import { say } from '../output';

type Options = CorpusOptions & { colour: Colouring; format?: 'json' | 'svg'; out?: string };

async function map(folder: string, options: Options): Promise<void> {
  const { out, format = path.extname(out ?? '').toLowerCase() === '.svg' ? 'svg' : 'json' } = options;
  if (out !== undefined && isCorpusFile(folder, options.reviews ?? path.join(folder, REVIEWS_FOLDER), out)) {
    throw new InputError('it is part of the corpus. Give --out another name', { file: out });
  }
  const engine = await openEngine(folder, options);
  const view = exploreApi.map(engine);
  const colours = await exploreApi.mapColours(engine, { by: options.colour });
  const points = view.ids.map((id, at) => {
    const { name, estimated } = colours.legend[colours.entries[at]] ?? {};
    return { id, x: view.x[at], y: view.y[at], [options.colour]: name, estimated: estimated || undefined };
  });
  const textOf = (listed: typeof points): string =>
    format === 'svg' ? mapSvg(view, colours) : `${jsonText({ points: listed })}\n`;
  if (out === undefined) return void process.stdout.write(textOf(points));
  await writeWhole(out, textOf(screenOf(engine.settings).blankAll(points)));
  say(`Wrote ${out}.`);
}

export function mapCommand(program: Command): void {
  corpusCommand(program, 'map', 'lay the corpus out in two dimensions, with similar executions close together')
    .addOption(new Option('--colour <by>', 'what the colours show').choices(COLOURINGS).default('set'))
    .addOption(
      new Option('--format <format>', '(default: json, or svg if --out ends in .svg)').choices(['json', 'svg']),
    )
    .option('--out <file>', 'write to this file')
    .addHelpText(
      'after',
      examples('carial map corpus --colour region --out map.svg', 'carial map corpus > points.json'),
    )
    .action(map);
}
