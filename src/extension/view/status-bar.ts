import * as vscode from 'vscode';
import { formatCount, formatInterval, formatNumber, formatShare, plural } from '../../core/format';
import type { Overview } from '../../core/views/overview';
import type { App } from '../app';

function summary({ reviewed, risk, accuracy, executions, crashed }: Overview): string {
  if (crashed === executions) return 'every execution crashed';
  if (reviewed === 0) return 'nothing reviewed';
  const estimate = accuracy ? `accuracy ≈${formatShare(accuracy.estimate)}` : `risk ≈${formatNumber(risk.estimate)}`;
  return `${estimate}, ${formatCount(reviewed)} reviewed`;
}

/** Shows the current corpus's estimate once it has been read, and leads to its review. */
export function statusBar(app: App): void {
  const item = app.own(vscode.window.createStatusBarItem('carial.status', vscode.StatusBarAlignment.Left));
  item.name = 'CARIAL';

  async function draw(): Promise<void> {
    if ((await app.corpora.all()).length === 0) return item.hide();
    const corpus = app.corpora.current;
    const overview = corpus?.known;
    const text = overview ? `CARIAL: ${summary(overview)}` : 'CARIAL';
    item.text = `$(checklist) ${text}`;
    item.accessibilityInformation = { label: text, role: 'button' };
    item.tooltip =
      corpus && overview?.reviewed
        ? `${corpus.name}: estimated risk ${formatInterval(overview.risk)}, ${plural(overview.regions.length, 'region')}. Click to review.`
        : 'Start a review';
    item.command = { title: 'Start Review', command: 'carial.startReview', arguments: [corpus] };
    item.show();
  }

  app.own(app.corpora.onDidChange(() => app.attempt(draw)));
}
