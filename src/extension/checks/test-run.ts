import { setImmediate as nextTurn } from 'node:timers/promises';
import * as vscode from 'vscode';
import { resultLines, type CheckResult, type ViolationView } from '../../core/checks/result';
import { messageOf } from '../../core/errors';
import { revealInvisible } from '../../core/format';
import type { CheckOptions } from '../../node/checks/run-checks';
import type { App } from '../app';
import { isCancellation } from '../errors';
import { withProgress } from '../progress';
import type { TestTree } from './test-tree';

/** The editor keeps every message of a run, so long outputs are left to "Open Violation". */
const LONGEST_DIFF = 50_000;

const childrenOf = (items: vscode.TestItemCollection): vscode.TestItem[] => [...items].map(([, item]) => item);

/** A corpus stands for its checks, and a violation for the check that found it. */
function checksIn(tree: TestTree, { include, exclude = [] }: vscode.TestRunRequest): vscode.TestItem[] {
  const checks = (include ?? childrenOf(tree.controller.items)).flatMap((item) => {
    while (item.parent?.parent) item = item.parent;
    return item.parent ? item : childrenOf(item.children);
  });
  return [...new Set(checks)].filter((check) => !exclude.includes(check) && !exclude.includes(check.parent!));
}

function testMessage({ message, output, comparison }: ViolationView): vscode.TestMessage {
  const [other, own] = [comparison?.output, output];
  return other?.kind === 'text' && own?.kind === 'text' && other.bytes + own.bytes < LONGEST_DIFF
    ? vscode.TestMessage.diff(message, other.text, own.text)
    : new vscode.TestMessage(message);
}

async function report(tree: TestTree, run: vscode.TestRun, check: vscode.TestItem, result: CheckResult): Promise<void> {
  const { name, status, description, summary, notes = [], ms } = result;
  run.appendOutput(`${revealInvisible(resultLines(result).join('\n')).replaceAll('\n', '\r\n')}\r\n`, undefined, check);
  // The editor has no such state, and a skipped test would leave the corpus looking passed.
  if (status === 'inconclusive') check.description = `${name} is inconclusive`;
  const { engine } = tree.rowOf(check)!.corpus;
  for (const [id, item] of tree.showViolations(check, result)) {
    run.failed(item, testMessage(await engine.call('violation', { name, id })));
  }
  const message = new vscode.TestMessage([summary, description, ...notes].join('\n'));
  message.location = new vscode.Location(check.uri!, check.range!);
  if (status === 'passed') run.passed(check, ms);
  else if (status === 'error') run.errored(check, message, ms);
  else run.failed(check, message, ms);
}

/** Runs the requested checks one after another, and gives the results of those that ended. */
export async function runTests(
  app: App,
  tree: TestTree,
  request: vscode.TestRunRequest,
  options: CheckOptions = {},
): Promise<CheckResult[]> {
  app.requireTrust('A check');
  const checks = checksIn(tree, request);
  // Not persisted: its messages hold users' outputs.
  const run = tree.controller.createTestRun(
    new vscode.TestRunRequest(checks, undefined, request.profile),
    undefined,
    false,
  );
  const stop = new AbortController();
  run.token.onCancellationRequested(() => stop.abort());
  const results: CheckResult[] = [];
  for (const check of checks) {
    check.children.replace([]);
    check.description = undefined;
    run.enqueued(check);
  }
  for (const check of checks) {
    const { corpus, name } = tree.rowOf(check)!;
    run.started(check);
    try {
      const [result] = await withProgress('Checking', ({ signal, progress }) =>
        corpus.engine.call(
          'runChecks',
          { ...options, names: [name!] },
          { progress, signal: AbortSignal.any([signal, stop.signal]) },
        ),
      );
      // A result can hold tens of thousands of violations. Other extensions get a turn between its arrival and its listing.
      await nextTurn();
      await report(tree, run, check, result);
      results.push(result);
      corpus.changed();
    } catch (error) {
      if (isCancellation(error)) break;
      run.errored(check, new vscode.TestMessage(messageOf(error)));
    }
  }
  run.end();
  return results;
}
