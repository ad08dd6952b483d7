import * as vscode from 'vscode';
import type { Progress, Task } from '../core/task';
import { unlinked } from './dialogs';

/** Work that ends sooner shows nothing, so that quick calls do not flicker. */
const SHOW_AFTER_MS = 700;

/** Runs work under a notification with its progress and a Cancel button. */
export async function withProgress<T>(title: string, work: (task: Required<Task>) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let latest: Progress | undefined;
  let draw: (() => void) | undefined;
  const result = work({
    signal: controller.signal,
    progress(progress) {
      latest = progress;
      draw?.();
    },
  });
  const timer = setTimeout(() => {
    const options = { title: unlinked(title), location: vscode.ProgressLocation.Notification, cancellable: true };
    void vscode.window.withProgress(options, (bar, token) => {
      token.onCancellationRequested(() => controller.abort());
      let drawn = 0;
      draw = () => {
        const percent = Math.max(drawn, 100 * (latest?.fraction ?? 0));
        bar.report({ message: latest && unlinked(latest.message), increment: percent - drawn || undefined });
        drawn = percent;
      };
      draw();
      return Promise.allSettled([result]);
    });
  }, SHOW_AFTER_MS);
  try {
    return await result;
  } finally {
    clearTimeout(timer);
  }
}
