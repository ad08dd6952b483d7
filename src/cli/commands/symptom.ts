import type { Command } from 'commander';
import { plural } from '../../core/base/format';
import type { LocalEngine } from '../../node/engine';
import { corpusCommand, examples, openEngine, type CorpusOptions } from '../common/options';
import { print, printJson, say } from '../common/output';
import { announce, newSymptoms } from '../common/symptom-names';

function list(engine: LocalEngine<'edits'>, json?: boolean): void {
  const { symptoms } = engine.symptoms();
  if (json) return printJson({ symptoms });
  if (symptoms.length === 0) say('No failure has been found yet.');
  for (const { name, severity, failures } of symptoms)
    print(`${name} (${severity ?? 'never seen alone'}; ${plural(failures, 'failure')})`);
}

async function edit(
  folder: string,
  options: CorpusOptions & { into?: string },
  change: (engine: LocalEngine<'edits'>) => void,
): Promise<void> {
  const engine = await openEngine(folder, options, 'edits');
  const added = newSymptoms(engine, options.into === undefined ? [] : [options.into]);
  change(engine);
  // A name is expected to be near the one that it replaces.
  const left = engine.symptoms().symptoms.map(({ name }) => name);
  announce(added.filter(({ near }) => near !== undefined && left.includes(near)));
  list(engine);
}

export function symptomCommand(program: Command): void {
  const symptom = program
    .command('symptom')
    .description('list, rename, merge and split symptoms, or change a severity; `carial undo` takes a change back')
    .addHelpText('after', examples('carial symptom list corpus'));

  corpusCommand(symptom, 'list', 'list the symptoms')
    .option('--json', 'print JSON')
    .addHelpText('after', examples('carial symptom list corpus --json'))
    .action(async (folder: string, options: CorpusOptions & { json?: boolean }) =>
      list(await openEngine(folder, options, 'edits'), options.json),
    );

  corpusCommand(symptom, 'rename', 'give a symptom another name')
    .arguments('<symptom> <name>')
    .addHelpText('after', examples('carial symptom rename corpus "bad link" "link is relative"'))
    .action((folder: string, from: string, to: string, options: CorpusOptions) =>
      edit(folder, { ...options, into: to }, (engine) => engine.renameSymptoms({ symptoms: [from], to })),
    );

  corpusCommand(symptom, 'merge', 'make several symptoms one')
    .argument('<symptoms...>')
    .requiredOption('--into <name>', 'the name that they all get')
    .addHelpText('after', examples('carial symptom merge corpus "no date" "empty date" --into "date is missing"'))
    .action((folder: string, symptoms: string[], options: CorpusOptions & { into: string }) =>
      edit(folder, options, (engine) => engine.renameSymptoms({ symptoms, to: options.into })),
    );

  corpusCommand(symptom, 'split', "move some of a symptom's failures to another symptom")
    .arguments('<symptom> <ids...>')
    .requiredOption('--into <name>', 'the symptom that they get instead')
    .addHelpText('after', examples('carial symptom split corpus "bad date" a.xml b.xml --into "wrong time zone"'))
    .action((folder: string, name: string, ids: string[], options: CorpusOptions & { into: string }) =>
      edit(folder, options, (engine) => engine.splitSymptom({ symptom: name, to: options.into, ids })),
    );

  corpusCommand(symptom, 'severity', "change a symptom's severity in every failure that shows it")
    .arguments('<symptom> <severity>')
    .addHelpText('after', examples('carial symptom severity corpus "link is relative" critical'))
    .action((folder: string, name: string, severity: string, options: CorpusOptions) =>
      edit(folder, options, (engine) => engine.setSeverity({ symptom: name, severity })),
    );
}
