import { InvalidArgumentError, Option, type Command } from 'commander';
import { InputError } from '../../core/base/errors';
import { formatNumber } from '../../core/base/format';
import { jobs } from '../../node/engine/jobs';
import type { Jobs, ResultOf } from '../../node/engine/protocol';
import type { ReportFormat } from '../../node/engine/report';
import type { ReportOptions } from '../../protocol/types';
import { corpusCommand, examples, openEngine, type CorpusOptions } from '../common/options';
import { EXIT, say } from '../common/output';
import { REGION_HELP, regionNamed } from '../common/regions';

type Formats = ResultOf<Jobs['reportFormats']>;
type Options = CorpusOptions & ReportOptions & { format?: ReportFormat; out?: string; region?: string };

function riskLimit(text: string): number {
  if (!/^\d+(\.\d+)?(e\+?\d+)?$/i.test(text))
    throw new InvalidArgumentError('It must be a number, 0 or more, with no separators.');
  return Number(text);
}

/** Endings that promise a format which no report has. */
const FOREIGN_ENDING = /\.(pdf|docx?|xls[xm]?|pptx?|od[tsp]|rtf|epub|tex|xml|ya?ml|tsv|png|jpe?g|gif|svg|zip|gz)$/i;

function refuseForeignEnding({ out, format, region }: Options, formats: Formats): void {
  const ending = FOREIGN_ENDING.exec(out ?? '')?.[0];
  if (!ending || format) return;
  const endings = formats.map(({ extension }) => `.${extension}`);
  const remedy =
    region === undefined ? `End the name in one of ${endings.join(', ')}, or give --format` : 'End the name in .md';
  throw new InputError(`a report cannot be written as ${ending}. ${remedy}`, { file: out! });
}

async function report(folder: string, options: Options): Promise<void> {
  const { out, region, includeContent, maxRisk } = options;
  const formats = await jobs.reportFormats();
  refuseForeignEnding(options, formats);
  const engine = await openEngine(folder, options, 'report');
  const named = formats.find(({ extension }) => out?.toLowerCase().endsWith(`.${extension}`))?.name;
  const format = region === undefined ? (options.format ?? named ?? 'markdown') : 'markdown';
  const symptoms = region === undefined ? undefined : regionNamed(engine, region).symptoms;
  const { text, gate } = symptoms
    ? { text: await engine.bugReport({ symptoms, includeContent, file: out }), gate: undefined }
    : await engine.exportReport({ format, includeContent, maxRisk, file: out });
  if (out === undefined) process.stdout.write(text);
  else say(`Wrote ${out}${named === format ? '' : `, as ${format}`}`);
  if (!gate) return;
  for (const reason of gate.reasons) say(`Gate failed: ${reason}`);
  if (gate.reasons.length > 0) process.exitCode = EXIT.failedGate;
  else
    say(
      `Gate passed: the risk is at most ${formatNumber(gate.judgedRisk)}, within the limit of ${formatNumber(gate.maxRisk)}`,
    );
}

export async function reportCommand(program: Command): Promise<void> {
  corpusCommand(program, 'report', 'say what to fix first, and how large the risk is')
    .addOption(
      new Option('--format <name>', "(default: as --out's name suggests, else markdown)").choices(
        (await jobs.reportFormats()).map(({ name }) => name),
      ),
    )
    .option('--out <file>', 'write to this file instead of standard output')
    .option(
      '--max-risk <number>',
      'exit with 1 if the top of the interval is above this, or a crash is not accepted',
      riskLimit,
    )
    .option('--include-content', "add examples of each region's inputs and outputs, and whole crash messages")
    .addOption(
      new Option('--region <region>', `write one region as a bug report in Markdown: ${REGION_HELP}`).conflicts([
        'format',
        'maxRisk',
      ]),
    )
    .addHelpText(
      'after',
      examples('carial report corpus --out report.html', 'carial report corpus --format sarif --max-risk 250'),
    )
    .action(report);
}
