import type { Command } from 'commander';
import type { FileCoverageView } from '../../protocol/types';
import { corpusCommand, examples, openEngine, type CorpusOptions } from '../common/options';
import { print } from '../common/output';
import { offerScreen } from '../review/screen';

const toLcov = ({ file, lines, functions }: FileCoverageView): string =>
  [
    `SF:${file}`,
    ...functions.flatMap(({ line, name, covered }) => [`FN:${line},${name}`, `FNDA:${Number(covered)},${name}`]),
    ...lines.map(({ line, covered }) => `DA:${line},${Number(covered)}`),
    'end_of_record',
  ].join('\n');

async function show(folder: string, id: string, options: CorpusOptions & { coverage?: boolean }): Promise<void> {
  const engine = await openEngine(folder, options, 'debug');
  const execution = engine.execution({ id });
  if (options.coverage) return print(engine.coverage({ id }).files.map(toLcov).join('\n'));
  const comparison = execution.verdict?.verdict === 'fail' ? engine.passingComparison({ id }) : undefined;
  process.stdout.write(
    offerScreen({ execution, why: execution.crash?.cause ?? '', highlights: [], comparison }, engine, true),
  );
  if (execution.crash?.stderr) print(`── Standard error\n${execution.crash.stderr}`);
}

export function showCommand(program: Command): void {
  corpusCommand(program, 'show', 'print one execution and, for a failure, its diff against the nearest pass')
    .argument('<id>', 'the execution')
    .option('--coverage', 'print what it covered instead, as LCOV')
    .addHelpText('after', examples('carial show corpus feeds/a.xml'))
    .action(show);
}
