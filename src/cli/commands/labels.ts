import { Option, type Command } from 'commander';
import { formatInterval, formatShare } from '../../core/base/format';
import type { Reading } from '../../protocol/import';
import { describeImportedLabels, DIFFERING_CHOICES, type DifferingChoice } from '../../protocol/predictions';
import { describeExport } from '../../protocol/report';
import { corpusCommand, examples, openEngine, wholeNumber, type CorpusOptions } from '../common/options';
import { print, say } from '../common/output';
import { withReadingOptions } from './import';

type Output = CorpusOptions & { out: string; force?: boolean };

const withOutput = (command: Command): Command =>
  command.requiredOption('--out <file>', 'a .csv or .jsonl file').option('--force', 'replace the file if it exists');

async function exportSubset(
  folder: string,
  options: Output & { size: number; strategy: string; seed?: number },
): Promise<void> {
  const { out, force, size, strategy, seed } = options;
  const engine = await openEngine(folder, options, 'predictions');
  const exported = await engine.exportSubset({ file: out, overwrite: force, size, strategy, seed });
  say(`${describeExport(exported, 'input', out)} Fill in the label column, then run "carial labels import".`);
}

async function importLabels(
  folder: string,
  file: string,
  options: CorpusOptions & Reading & { newLabels?: boolean; differing?: DifferingChoice },
): Promise<void> {
  const engine = await openEngine(folder, options, 'predictions');
  const imported = await engine.importLabels({ ...options, file });
  for (const note of imported.notes) say(`note: ${note}`);
  say(describeImportedLabels(imported));
  print(`Estimated accuracy: ${formatInterval(engine.predictionSummary().accuracy, formatShare)}`);
}

async function exportTraining(folder: string, options: Output & { unsure?: boolean }): Promise<void> {
  const { out, force, unsure } = options;
  const engine = await openEngine(folder, options, 'predictions');
  const exported = await engine.exportTraining({ file: out, overwrite: force, unsure });
  say(describeExport(exported, 'labelled input', out));
}

export function labelsCommand(program: Command): void {
  const EXAMPLES = {
    export: 'carial labels export corpus --size 200 --out subset.csv',
    import: 'carial labels import corpus subset.csv',
    training: 'carial labels training corpus --out more-training.jsonl',
  };
  const labels = program
    .command('labels')
    .description("have a classifier's inputs labelled elsewhere, and export true labels")
    .addHelpText('after', examples(...Object.values(EXAMPLES)));
  withOutput(corpusCommand(labels, 'export', 'write a chosen subset for labelling'))
    .option('--size <count>', 'how many inputs', wholeNumber, 100)
    .option('--strategy <name>', 'what chooses them: estimate, dmos, pace, learn or any other', 'estimate')
    .option('--seed <number>', 'the same seed gives the same subset (default: 1)', wholeNumber)
    .addHelpText('after', examples(EXAMPLES.export))
    .action(exportSubset);
  withReadingOptions(corpusCommand(labels, 'import', 'take true labels as verdicts'))
    .argument('<file>', 'CSV or JSON Lines with the columns id and label')
    .option('--new-labels', 'accept labels that the model does not know')
    .addOption(
      new Option('--differing <what>', 'what to do with your verdicts that the labels contradict').choices(
        DIFFERING_CHOICES,
      ),
    )
    .addHelpText('after', examples(EXAMPLES.import))
    .action(importLabels);
  withOutput(corpusCommand(labels, 'training', 'write the inputs whose true label is known, as training data'))
    .option('--unsure', 'include the labels of unsure verdicts')
    .addHelpText('after', examples(EXAMPLES.training))
    .action(exportTraining);
}
