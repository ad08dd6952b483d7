import { Option, type Command } from 'commander';
import path from 'node:path';
import { maskerOf } from '../../core/changes/masks';
import { junitXml } from '../../core/checks/junit';
import { groupViolations, resultLines, type CheckResult } from '../../core/checks/result';
import { groupBy, sum } from '../../core/collections';
import { InputError } from '../../core/errors';
import { plural } from '../../core/format';
import { lastRun } from '../../node/checks/last-results';
import { checkNamed, checkView, runChecks } from '../../node/checks/run-checks';
import { shareable } from '../../node/checks/shareable';
import { SETTINGS_FILE } from '../../node/corpus/settings-file';
import { violationsApi } from '../../node/engine/api/violations';
import { writeWhole } from '../../node/files';
import { printViolation } from '../checks/violation';
import { interruptible } from '../interrupt';
import { corpusCommand, examples, openEngine, positiveNumber, wholeNumber, type CorpusOptions } from '../options';
import { refuseCorpusFile } from '../out-file';
import { EXIT, print, printJson, say, terminalTask } from '../output';

interface Options extends CorpusOptions {
  json?: boolean;
  junit?: string;
  list?: boolean;
  show?: string;
  includeContent?: boolean;
  captured?: boolean;
  seed?: number;
  jobs?: number;
}

const printResult = (result: CheckResult): void => print(resultLines(result).join('\n'));

const asJson = ({ name, violations, headline, ...rest }: CheckResult): object => ({
  name,
  passed: rest.status === 'passed',
  violations: violations.map(({ id }) => id),
  ...rest,
  groups: groupViolations(violations).map((one) => ({
    group: one.group,
    violations: one.violations.map(({ id, message }) => ({ id, message })),
  })),
});

function tally(results: readonly CheckResult[]): string {
  const counts = [...groupBy(results, ({ status }) => status)].map(([status, all]) => `${all.length} ${status}`);
  const made = sum(results.map(({ runs }) => runs.made));
  return `${plural(results.length, 'check')}: ${counts.join(', ')}. Made ${plural(made, 'run')}.`;
}

async function check(folder: string, names: string[], options: Options): Promise<void> {
  const { json, junit, includeContent, captured, seed, jobs } = options;
  refuseCorpusFile(folder, options, '--junit', junit);
  const engine = await openEngine(folder, options);
  if (options.list) {
    const checks = engine.settings.checks.map(checkView);
    return json ? printJson({ checks }) : checks.forEach(({ name, description }) => print(`${name}: ${description}`));
  }
  if (options.show !== undefined) {
    if (names.length !== 1) throw new InputError('--show needs the name of one check');
    const violation = violationsApi.violation(engine, { name: names[0], id: options.show });
    const { outdated } = await lastRun(engine, checkNamed(engine.settings, names[0]));
    if (outdated) say(`${outdated} Run the check again.`);
    return json ? printJson(violation) : printViolation(violation, maskerOf(engine.settings));
  }

  // A JUnit file is kept by CI, and so is the log beside it.
  const shown = (result: CheckResult): CheckResult =>
    junit === undefined ? result : shareable(engine, result, includeContent);
  const chosen = { names: names.length > 0 ? names : undefined, captured, seed, jobs };
  const results = await interruptible((signal) =>
    runChecks(engine, chosen, terminalTask(signal), json ? undefined : (result) => printResult(shown(result))),
  );
  if (json) printJson({ checks: results.map(shown).map(asJson) });
  if (junit !== undefined) await writeWhole(junit, junitXml(path.basename(path.resolve(folder)), results.map(shown)));
  const settingsFile = path.join(folder, SETTINGS_FILE);
  say(results.length > 0 ? tally(results) : `There are no checks in ${settingsFile}.`);
  const broken = results.find(({ status }) => status === 'error');
  if (broken) throw new InputError(`the check "${broken.name}" is in error: ${broken.summary}`, { file: settingsFile });
  if (results.some(({ status }) => status !== 'passed')) process.exitCode = EXIT.failedGate;
}

export function checkCommand(program: Command): void {
  corpusCommand(program, 'check', 'run the checks in carial.json; exit with 1 unless all pass, or 2 if one cannot run')
    .argument('[names...]', 'the checks to run (default: all)')
    .option('--json', 'print the results as JSON')
    .option('--junit <file>', 'also write the results as JUnit XML')
    .option('--include-content', 'with --junit, add the messages, which quote inputs and outputs')
    .option('--list', 'read each check back as a sentence, and run none')
    .option('--show <id>', "show both outputs of a violation from the check's last run")
    .addOption(new Option('--fresh', 'run the program for its outputs (the default)').conflicts('captured'))
    .option('--captured', "take the captured outputs for the program's, instead of running it")
    .option('--seed <number>', 'for shuffles and repeated runs (default: 1)', wholeNumber)
    .option('--jobs <number>', 'how many commands run at once (default: one for each core)', positiveNumber)
    .addHelpText(
      'after',
      examples('carial check corpus --junit checks.xml', 'carial check corpus "as version 1" --show feeds/12.xml'),
    )
    .action(check);
}
