import type { Command } from 'commander';
import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { maskerOf } from '../../core/changes/masks';
import { junitXml } from '../../core/checks/junit';
import { groupViolations, resultLines, type CheckResult } from '../../core/checks/result';
import { groupBy } from '../../core/collections';
import { InputError } from '../../core/errors';
import { formatCount, plural } from '../../core/format';
import { checkView, runChecks } from '../../node/checks/run-checks';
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
  fresh?: boolean;
  captured?: boolean;
  seed?: number;
  jobs?: number;
}

const printResult = (result: CheckResult): void => print(resultLines(result).join('\n'));

const onOutdated = (why: string): void =>
  say(`${why}, so it is run for its outputs. --captured skips this, and checks the captured ones.`);

const asJson = ({ name, violations, ...rest }: CheckResult): object => ({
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
  const total = (which: 'made' | 'reused'): number => results.reduce((sum, { runs }) => sum + runs[which], 0);
  return `${plural(results.length, 'check')}: ${counts.join(', ')}. Made ${plural(total('made'), 'run')} and reused ${formatCount(total('reused'))}.`;
}

async function check(folder: string, names: string[], options: Options): Promise<void> {
  const { json, junit, fresh, captured, seed, jobs } = options;
  refuseCorpusFile(folder, options, '--junit', junit);
  const engine = await openEngine(folder, options);
  if (options.list) {
    const checks = engine.settings.checks.map(checkView);
    return json ? printJson({ checks }) : checks.forEach(({ name, description }) => print(`${name}: ${description}`));
  }
  if (options.show !== undefined) {
    if (names.length !== 1) throw new InputError('--show needs the name of one check');
    const violation = violationsApi.violation(engine, { name: names[0], id: options.show });
    return json ? printJson(violation) : printViolation(violation, maskerOf(engine.settings));
  }

  const ignored = junit !== undefined && existsSync(junit) ? [realpathSync.native(junit)] : [];
  const chosen = { names: names.length > 0 ? names : undefined, fresh, captured, seed, jobs, ignored, onOutdated };
  const results = await interruptible((signal) =>
    runChecks(engine, chosen, terminalTask(signal), json ? undefined : printResult),
  );
  if (json) printJson({ checks: results.map(asJson) });
  if (junit !== undefined) await writeWhole(junit, junitXml(path.basename(path.resolve(folder)), results));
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
    .option('--list', 'read each check back as a sentence, and run none')
    .option('--show <id>', "show both outputs of a violation from the check's last run")
    .option('--fresh', 'reuse no earlier result')
    .option('--captured', "take the captured outputs for the program's, even if it has changed")
    .option('--seed <number>', 'for shuffles and repeated runs (default: 1)', wholeNumber)
    .option('--jobs <number>', 'how many commands run at once (default: one for each core)', positiveNumber)
    .addHelpText(
      'after',
      examples('carial check corpus --junit checks.xml', 'carial check corpus "as version 1" --show feeds/12.xml'),
    )
    .action(check);
}
