import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import * as vscode from 'vscode';
import { memoize } from '../../core/base/collections';
import { messageOf } from '../../core/base/errors';
import { revealInvisible } from '../../core/base/format';
import { newsFileOf } from '../../node/engine/glance';
import type { CheckOptions } from '../../node/engine/protocol';
import { resultLines } from '../../protocol/checks';
import type { CheckResult, ViolationView } from '../../protocol/types';
import type { App } from '../app/app';
import { isCancellation, withProgress } from '../app/dialogs';
import { watchFiles, type OpenCorpus } from '../app/open-corpus';
import { TestTree } from './test-tree';

/** The editor keeps every message of a run, so long outputs are left to "Open Violation". */
const LONGEST_DIFF = 50_000;

/** Setting a row's description to undefined leaves the old one on screen. */
const NO_DESCRIPTION = '';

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
  check.description = status === 'inconclusive' ? `${name} is inconclusive` : NO_DESCRIPTION;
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

/** Keeps the Test Explorer true to each check's last result, wherever that check was run. */
class TestRuns {
  readonly tree: TestTree;
  /** When the result that a row shows ended. */
  private readonly shown = new WeakMap<vscode.TestItem, string>();
  private readonly passed = new WeakSet<vscode.TestItem>();
  /** For each corpus that is followed, since when. An older result may be of another program, and is never shown. */
  private readonly since = new Map<OpenCorpus, string>();
  private readonly running = new Set<vscode.TestItem>();
  private updating: Promise<unknown> = Promise.resolve();

  constructor(private readonly app: App) {
    this.tree = app.own(new TestTree(app));
  }

  /** Runs the requested checks one after another. */
  async run(request: vscode.TestRunRequest, options: CheckOptions = {}): Promise<void> {
    this.app.requireTrust('A check');
    const checks = checksIn(this.tree, request);
    const corpora = new Set(checks.map((check) => this.tree.rowOf(check)!.corpus));
    await Promise.all([...corpora].map((corpus) => this.follow(corpus)));
    const run = this.start(checks, request.profile);
    const stop = new AbortController();
    run.token.onCancellationRequested(() => stop.abort());
    for (const check of checks) {
      check.children.replace([]);
      check.description = NO_DESCRIPTION;
      this.passed.delete(check);
      this.running.add(check);
      run.enqueued(check);
    }
    const batch = randomUUID();
    for (const check of checks) {
      const { corpus, name } = this.tree.rowOf(check)!;
      run.started(check);
      try {
        const [result] = await withProgress('Checking', ({ signal, progress }) =>
          corpus.engine.call(
            'runChecks',
            { ...options, batch, names: [name!] },
            { progress, signal: AbortSignal.any([signal, stop.signal]) },
          ),
        );
        // A result can hold tens of thousands of violations. Other extensions get a turn between its arrival and its listing.
        await nextTurn();
        await this.show(run, check, result);
        corpus.changed();
      } catch (error) {
        if (isCancellation(error)) break;
        run.errored(check, new vscode.TestMessage(messageOf(error)));
      }
    }
    run.end();
    for (const check of checks) this.running.delete(check);
    // The files may have changed during the run.
    await Promise.all([...corpora].map((corpus) => this.update(corpus)));
  }

  /** From now on, the corpus's rows take up results from elsewhere, and what outdates them. */
  async follow(corpus: OpenCorpus): Promise<void> {
    if (this.since.has(corpus)) return;
    this.since.set(corpus, new Date().toISOString());
    const news = await newsFileOf(corpus.folder);
    const watchers = vscode.Disposable.from(
      watchFiles(corpus.folder, '{executions*,carial.json,carial-files.json,shard-*.json,sets,sets/*}', () =>
        this.update(corpus),
      ),
      watchFiles(path.dirname(news), path.basename(news), () => this.update(corpus).then(() => corpus.changed())),
    );
    corpus.onDidClose(() => {
      watchers.dispose();
      this.since.delete(corpus);
    });
  }

  /** Shows the results that are newer than the rows', and marks as outdated those that no longer stand. */
  async update(corpus: OpenCorpus): Promise<void> {
    await (this.updating = this.updating.then(() => this.app.attempt(() => this.takeUp(corpus))));
  }

  private async takeUp(corpus: OpenCorpus): Promise<void> {
    const since = this.since.get(corpus);
    const root = since === undefined ? undefined : await this.tree.list(corpus);
    const idle = (): vscode.TestItem[] => childrenOf(root!.children).filter((check) => !this.running.has(check));
    if (!root || idle().length === 0) return;
    // Nothing stands while the corpus cannot be read. Its row in the CARIAL view says why.
    const known = await corpus.engine.call('checks').catch(() => []);
    const rows = idle().map((check) => ({ check, ...known.find(({ name }) => name === this.tree.rowOf(check)!.name) }));
    const newer = rows.filter(({ check, last }) => last && last.endedAt > (this.shown.get(check) ?? since!));
    if (newer.length > 0) {
      const run = this.start(newer.map(({ check }) => check));
      try {
        for (const { check, last } of newer) await this.show(run, check, last!);
      } finally {
        run.end();
      }
    }
    const outdated = rows.filter(
      ({ check, last, outdated }) => this.shown.has(check) && (outdated || last?.endedAt !== this.shown.get(check)),
    );
    this.retire(outdated.map(({ check }) => check));
  }

  /** The editor only dims an outdated result, and a dim tick still reads as a pass. So a pass is taken back. */
  private retire(checks: vscode.TestItem[]): void {
    if (checks.length === 0) return;
    for (const check of checks) check.description = `${this.tree.rowOf(check)!.name} is outdated`;
    const passes = checks.filter((check) => this.passed.delete(check));
    if (passes.length > 0) {
      const run = this.start(passes);
      for (const check of passes) run.skipped(check);
      run.end();
    }
    this.tree.controller.invalidateTestResults(checks);
  }

  private start(checks: vscode.TestItem[], profile?: vscode.TestRunProfile): vscode.TestRun {
    // Not persisted: its messages hold users' outputs.
    return this.tree.controller.createTestRun(new vscode.TestRunRequest(checks, undefined, profile), undefined, false);
  }

  private show(run: vscode.TestRun, check: vscode.TestItem, result: CheckResult): Promise<void> {
    this.shown.set(check, result.endedAt);
    if (result.status === 'passed') this.passed.add(check);
    else this.passed.delete(check);
    return report(this.tree, run, check, result);
  }
}

export const testRunsOf = memoize((app: App) => new TestRuns(app));
