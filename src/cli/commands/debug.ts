import { Option, type Command } from 'commander';
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { InputError, messageOf } from '../../core/base/errors';
import { formatInterval, regionName } from '../../core/base/format';
import type { LocalEngine } from '../../node/engine';
import { jobs } from '../../node/engine/jobs';
import type { Api, ResultOf } from '../../node/engine/protocol';
import { describeSuspect } from '../../protocol/report';
import type { Launch } from '../../protocol/types';
import { corpusCommand, examples, openEngine, type CorpusOptions } from '../common/options';
import { print, printJson, say } from '../common/output';
import { REGION_HELP, regionNamed } from '../common/regions';
import { reviewInTerminal } from '../review/terminal';

async function started(child: ChildProcess): Promise<ChildProcess> {
  await once(child, 'spawn').catch((error) => {
    throw new InputError(`cannot start "${child.spawnfile}": ${messageOf(error)}`);
  });
  return child;
}

/** Passes a stream on, and resolves with the first match in it. */
function watchFor(stream: Readable, pattern: RegExp, to: NodeJS.WriteStream): Promise<string> {
  return new Promise((resolve, reject) => {
    let seen = '';
    const look = (data: Buffer): void => {
      const match = pattern.exec((seen += data.toString()));
      if (!match) return;
      stream.off('data', look);
      resolve(match[0]);
    };
    stream.on('data', look).once('end', () => reject(new InputError('the debugger ended before it was ready')));
    stream.pipe(to, { end: false });
  });
}

/** The program runs apart from the debugger, so that each has a standard input of its own. */
async function inspect(
  [node, ...words]: string[],
  { cwd, inputFile, readsStandardInput, breakpoint }: Launch,
): Promise<void> {
  const input = readsStandardInput ? openSync(inputFile, 'r') : 'ignore';
  const program = await started(
    spawn(node, ['--inspect-brk=127.0.0.1:0', ...words], { cwd, stdio: [input, 'inherit', 'pipe'] }),
  );
  try {
    const address = await watchFor(program.stderr!, /(?<=ws:\/\/)[\d.]+:\d+(?=\/)/, process.stderr);
    const client = await started(spawn(node, ['inspect', address], { cwd, stdio: ['pipe', 'pipe', 'inherit'] }));
    const closed = once(client, 'close');
    await watchFor(client.stdout!, /[Bb]reak on start[^]*debug> /, process.stdout);
    if (breakpoint) {
      client.stdin!.write(
        `setBreakpoint(${JSON.stringify(path.posix.normalize(breakpoint.file))}, ${breakpoint.line}, undefined, true); cont\n`,
      );
    }
    process.stdin.pipe(client.stdin!);
    await closed;
  } finally {
    process.stdin.destroy();
    program.kill();
  }
}

async function runInDebugger(engine: LocalEngine<'debug'>, id: string, prefix: string[]): Promise<void> {
  const scratch = mkdtempSync(path.join(tmpdir(), 'carial-debug-'));
  try {
    const launch = engine.prepareLaunch({ id, scratch });
    const chosen = await jobs.terminalDebugger({ launch, prefix });
    if (!chosen) throw new InputError('name a debugger after "--", as in: -- gdb -ex "break {file}:{line}" --args');
    if (chosen.attaches) return await inspect(chosen.command, launch);
    // Ctrl+C belongs to the debugger.
    process.on('SIGINT', () => {});
    const [program, ...words] = chosen.command;
    await once(await started(spawn(program, words, { cwd: launch.cwd, stdio: 'inherit' })), 'close');
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

type Options = CorpusOptions & { region?: string; review?: boolean; run?: string; json?: boolean };

const SHOWN = 5;

function list(plans: ResultOf<Api['debugPlans']>, json?: boolean): void {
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
  const engine = await openEngine(folder, options, 'debug', 'review', 'edits');
  if (run !== undefined) return runInDebugger(engine, run, prefix);
  const symptoms = options.region === undefined ? undefined : regionNamed(engine, options.region).symptoms;
  if (!options.review) return list(engine.debugPlans({ symptoms }), options.json);
  await engine.startReview({ request: { kind: 'debug', symptoms } });
  await reviewInTerminal(engine, { onlyAsked: true });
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
