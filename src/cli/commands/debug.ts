import { Option, type Command } from 'commander';
import { randomUUID } from 'node:crypto';
import { needsDebugging, worklistOf } from '../../core/debug/worklist';
import { InputError } from '../../core/errors';
import { formatInterval, regionName } from '../../core/format';
import { describeSuspect } from '../../core/report/outline';
import { regionKey } from '../../core/review/verdict';
import type { Region } from '../../core/risk/regions';
import { regionsOf } from '../../node/engine/api/corpus';
import { debugApi } from '../../node/engine/api/debug';
import type { Engine } from '../../node/engine/engine';
import { startReview } from '../../node/engine/start-review';
import { withScratch } from '../../node/run/command';
import { startDebugger } from '../debugger';
import { corpusCommand, examples, openEngine, type CorpusOptions } from '../options';
import { print, printJson, say } from '../output';
import { REGION_HELP, regionNamed } from '../regions';
import { reviewInTerminal } from '../review/terminal';

type Options = CorpusOptions & { region?: string; review?: boolean; run?: string; json?: boolean };

const SHOWN = 5;

function list(engine: Engine, regions: Region[], json?: boolean): void {
  const all = debugApi.suspects(engine).regions;
  const plans = regions.map((region) => ({
    ...all.find(({ symptoms }) => regionKey(symptoms) === regionKey(region.symptoms))!,
    risk: region.risk,
    executions: [
      ...new Set(worklistOf(engine.reviewed, region).map(({ index }) => engine.corpus.executions[index].id)),
    ],
  }));
  if (json) return printJson({ regions: plans });
  if (plans.length === 0) say('There is no open failure to debug.');
  for (const { symptoms, risk, suspects, related, executions } of plans) {
    print(`${regionName(symptoms)}: risk ${formatInterval(risk)}`);
    for (const suspect of suspects.slice(0, SHOWN)) print(`  ${suspect.score.toFixed(2)}  ${describeSuspect(suspect)}`);
    if (related.length > 0) print(`  related: ${related.map(regionName).join('; ')}`);
    print(`  start with: ${executions.slice(0, SHOWN).join(', ')}\n`);
  }
}

async function debug(folder: string, prefix: string[], options: Options): Promise<void> {
  const { run } = options;
  if (run === undefined && prefix.length > 0)
    throw new InputError(`"${prefix[0]}" is not expected. Name an execution with --run, or a region with --region`);
  const engine = await openEngine(folder, options);
  if (run !== undefined)
    return withScratch((scratch) => startDebugger(debugApi.prepareLaunch(engine, { id: run, scratch }), prefix));
  const region = options.region === undefined ? undefined : regionNamed(engine, options.region);
  if (!options.review) return list(engine, region ? [region] : regionsOf(engine).filter(needsDebugging), options.json);
  const session = await startReview(engine, { run: randomUUID() });
  debugApi.debugRegions(engine, { symptoms: region?.symptoms });
  await reviewInTerminal(engine, () => session.hasRequests);
}

export function debugCommand(program: Command): void {
  corpusCommand(program, 'debug', "list each region's suspects, work through its failures, or run one in a debugger")
    .argument('[debugger...]', 'with --run: the words to put before the command. {file} and {line} are the top suspect')
    .option('--region <region>', `only this region: ${REGION_HELP}`)
    .addOption(new Option('--json', 'list as JSON').conflicts(['review', 'run']))
    .option('--review', 'show the failures one by one, each against the nearest pass, and take verdicts')
    .addOption(
      new Option(
        '--run <id>',
        "run this execution in a debugger (default: Node's, or pdb), up to the top suspect",
      ).conflicts(['review', 'region']),
    )
    .addHelpText(
      'after',
      examples(
        'carial debug corpus',
        'carial debug corpus --region 1 --review',
        'carial debug corpus --run a.txt -- gdb -ex "break {file}:{line}" --args',
      ),
    )
    .action(debug);
}
