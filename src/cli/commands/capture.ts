import { InvalidArgumentError, Option, type Command } from 'commander';
import { setFlagsFromString } from 'node:v8';
import { parseExitCodes, parsePresetOption } from '../../core/base/command-line';
import { InputError } from '../../core/base/errors';
import { formatCount } from '../../core/base/format';
import { DEFAULT_MAX_OUTPUT_MB, DEFAULT_TIMEOUT } from '../../core/base/limits';
import { jobs } from '../../node/engine/jobs';
import { describeCapture, type CaptureRequest, type CaptureSummary } from '../../protocol/capture';
import { examples, wholeNumber } from '../common/options';
import { interruptible, print, printJson, say, terminalTask } from '../common/output';
import { mapOption } from './inspect';

type Settings = NonNullable<CaptureRequest['settings']>;
type Options = Omit<CaptureRequest, 'corpus' | 'from' | 'settings'> &
  Omit<Settings, 'presetOptions'> & {
    out?: string;
    again?: string;
    presetOption?: Record<string, string>;
    json?: true;
  };

const CRASH_GROUPS_SHOWN = 10;

function jobCount(text: string): number {
  const jobs = wholeNumber(text);
  if (jobs < 1 || jobs > 1024) throw new InvalidArgumentError('It must be from 1 to 1024.');
  return jobs;
}

const addPresetOption = (text: string, earlier: Record<string, string> = {}): Record<string, string> =>
  Object.fromEntries([...Object.entries(earlier), parsePresetOption(text)]);

function show(summary: CaptureSummary): void {
  print(`${describeCapture(summary)} Preset: ${summary.preset}.`);
  for (const { cause, count, smallest } of summary.crashGroups.slice(0, CRASH_GROUPS_SHOWN)) {
    print(`${formatCount(count).padStart(6)}  ${cause} (smallest input: ${smallest})`);
  }
}

function requestOf(words: string[], options: Omit<Options, 'json'>): CaptureRequest {
  const { out, again, shard, jobs, onlyNew, prune, replace, restart, keepGoing, presetOption, ...settings } = options;
  const corpus = out ?? again;
  if (corpus === undefined) throw new InputError('name the corpus with --out CORPUS, or with --again CORPUS');
  // The parser joins the words before and after "--".
  const dashes = process.argv.indexOf('--');
  const command = dashes < 0 || dashes === process.argv.length - 1 ? undefined : process.argv.slice(dashes + 1);
  const inputs = words.slice(0, words.length - (command?.length ?? 0));
  return {
    ...{ corpus, from: process.cwd(), shard, jobs, onlyNew, prune, replace, restart, keepGoing },
    settings: { ...settings, presetOptions: presetOption, inputs, command },
  };
}

async function run(words: string[], { json, ...options }: Options): Promise<void> {
  const request = requestOf(words, options);
  // A capture keeps little and drops much. Left alone, V8 grows the heap for the garbage, and each fork costs more.
  setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=50');
  const summary = await interruptible(
    (signal) => jobs.capture(request, terminalTask(signal)),
    'Interrupted. Run the same command again to resume.',
  );
  summary.notes.forEach(say);
  (json ? printJson : show)(summary);
  if (!json && !request.shard) say(`Next: carial ${summary.changes?.changed ? 'changes' : 'review'} ${request.corpus}`);
}

const presetHelp = async (): Promise<string> =>
  (await jobs.presets())
    .flatMap(({ name, description, options }) => [
      `  ${name.padEnd(8)}${description}`,
      ...Object.entries(options).map(([option, meaning]) => `          ${option}=: ${meaning}`),
    ])
    .join('\n');

export async function captureCommand(program: Command): Promise<void> {
  program
    .command('capture')
    .summary('run a program on a folder of inputs, and make a corpus')
    .description(
      'Run a program on each input, and make a corpus. The command runs with no shell. It gets the input as the ' +
        'file {input}, or else on standard input. Its output is the file {output}, or else standard output.',
    )
    .usage('[inputs...] --out <corpus> [options] -- <command...>')
    .argument('[inputs...]', 'folders, files or globs')
    .option('--out <corpus>', 'the corpus folder to write')
    .addOption(new Option('--again <corpus>', 'capture a corpus again, as its carial.json records').conflicts('out'))
    .option('--function <module#export>', 'in place of a command, call a JavaScript function in long-lived workers')
    .option('--preset <name>', 'how coverage is collected (default: guessed from the command)')
    .option('--preset-option <name=value>', 'an option of the preset (repeatable)', addPresetOption)
    .addOption(mapOption())
    .option('--jobs <count>', 'executions at a time (default: one for each core)', jobCount)
    .option('--timeout <time>', `the limit for one execution (default: ${DEFAULT_TIMEOUT})`)
    .option('--max-output-mb <size>', `the cap on one output (default: ${DEFAULT_MAX_OUTPUT_MB})`, Number)
    .option('--normal-exit-codes <list>', 'exit codes that are not crashes, besides 0, such as 1,2', parseExitCodes)
    .option('--output-extension <extension>', 'the kind of output, such as html or png', (text) =>
      text.replace(/^\./, '').toLowerCase(),
    )
    .option('--prediction', "the output is a classifier's prediction: JSON, or a bare label")
    .option('--shard <i/n>', 'capture only the i-th of n parts. The shards form one corpus when copied together')
    .option('--only-new', 'run only the inputs that are new or changed')
    .option('--prune', 'drop executions whose input files are gone, with their history and files')
    .option('--replace', 'capture into a corpus that a script wrote, and keep its file under another name')
    .option('--restart', 'do not resume an interrupted capture')
    .option('--keep-going', 'carry on even if the first runs all fail or yield no coverage')
    .option('--gzip', 'write the executions compressed')
    .option('--json', 'print the summary as JSON')
    .addHelpText('after', `\nPresets and their options:\n${await presetHelp()}`)
    .addHelpText(
      'after',
      examples(
        'carial capture feeds --out corpus -- node convert.js {input}',
        'carial capture "pages/**/*.md" --out corpus --function render.js#toHtml',
        'carial capture --again corpus',
        'carial capture more-feeds --out corpus --only-new',
      ),
    )
    .action(run);
}
