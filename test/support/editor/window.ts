import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Locator, Page } from 'playwright-core';

/** Generous, since it is only ever spent in full by a test that fails. */
export const PATIENCE_MS = 60_000;

export const REFRESH_KEY = 'Control+Alt+Shift+F8';

type Text = string | RegExp;

/** Looks until `check` stops throwing, and gives its result. A check only looks: it never acts. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await delay(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** A window of a real VS Code, worked as a user would. */
export class EditorWindow {
  constructor(
    readonly page: Page,
    /** Addresses off this machine that the window asked for. None of them is fetched. */
    readonly blocked: string[],
    readonly close: () => Promise<void>,
    /** The workspace, if there is one. */
    readonly folder?: string,
  ) {}

  /** Waits until the palette has the extension's commands. Most come with the status bar's item, once a corpus is found. */
  async ready() {
    await this.page.locator('.part.activitybar').getByRole('tab', { name: 'CARIAL' }).waitFor();
    const files = this.folder ? fs.readdirSync(this.folder, { recursive: true, encoding: 'utf8' }) : [];
    if (!files.some((file) => /^executions.*\.jsonl/.test(path.basename(file)))) return;
    // On a busy machine the editor gives up its search for a corpus, and then only a command starts the extension.
    await this.page.keyboard.press(REFRESH_KEY);
    await this.status('CARIAL').waitFor();
  }

  get quickInput() {
    return this.page.locator('.quick-input-widget');
  }

  /** Runs a command from the palette, by its whole title: "CARIAL: Start Review". */
  async command(title: string) {
    const label = this.page.getByText(title, { exact: true });
    // Until the typed text is highlighted, the list is the unfiltered one, whose rows are about to move.
    const filtered = this.quickInput.getByRole('option').filter({ has: this.page.locator('.highlight') });
    const option = filtered.filter({ has: label }).first();
    // Not from a page: the editor gives it the focus back a moment late, which closes a question that has since opened.
    await this.page.locator('.part.statusbar').press('F1');
    await this.quickInput.getByPlaceholder('Type the name of a command to run').fill(`>${title}`);
    await option.click({ noWaitAfter: true });
    await this.rest();
  }

  /** Chooses from the quick pick that is open, or about to be. */
  async pick(name: Text) {
    const options = this.quickInput.getByRole('option', { name }).or(this.quickInput.getByRole('checkbox', { name }));
    await options.first().click();
    await this.rest();
  }

  /** Answers the input box that shows `prompt` in its title or message. */
  async answer(prompt: Text, text: string) {
    const input = this.quickInput.filter({ hasText: prompt }).locator('input[type=text]');
    await input.fill(text);
    await input.press('Enter');
  }

  /** Answers a file dialog. The path of a folder that exists ends with a separator. */
  async choosePath(file: string) {
    const input = this.quickInput.locator('input[type=text]');
    const options = this.quickInput.getByRole('option');
    // The dialog writes in the box when it has listed a folder, and takes a path only in the folder that it lists.
    await options.getByText('..', { exact: true }).waitFor();
    await input.fill(file);
    const entries = fs.readdirSync(file.endsWith(path.sep) ? file : path.dirname(file));
    await eventually(async () => {
      const strangers = (await options.allInnerTexts()).filter((name) => !entries.includes(name.trim()));
      assert.deepEqual(strangers, ['..']);
    });
    await input.press('Enter');
  }

  async showView() {
    await this.command('CARIAL: Focus on Corpora View');
  }

  /** Rows of any tree, by accessible name. A long tree holds only those that are scrolled into view. */
  rows(name?: Text) {
    return this.page.getByRole('treeitem', { name });
  }

  row(name: Text) {
    return this.rows(name).first();
  }

  /** Expands each row in turn. */
  async expand(...names: Text[]) {
    for (const name of names) {
      // A row can show its state before it has its children.
      const row = this.row(name).and(this.page.locator('[aria-expanded]'));
      if ((await row.getAttribute('aria-expanded')) !== 'true') await row.locator('.monaco-tl-twistie').click();
      await row.and(this.page.locator('[aria-expanded=true]')).waitFor();
    }
  }

  /** Chooses from a row's context menu, after whatever happens while it is open. */
  async menu(row: Locator, name: Text, meanwhile?: () => Promise<unknown>) {
    await row.click({ button: 'right' });
    // A menu ignores a click that comes straight after it opens.
    await this.page.getByRole('menuitem', { name }).first().hover();
    await meanwhile?.();
    await this.page.keyboard.press('Enter');
  }

  /** The page built from `webview/NAME/`, once it is showing. Ask again after it was hidden or reloaded. */
  frame(name: string) {
    return eventually(async () => {
      for (const frame of this.page.frames()) {
        if ((await frame.title().catch(() => '')) !== `CARIAL ${name}`) continue;
        if ((await (await frame.frameElement()).getAttribute('id')) === 'active-frame') return frame;
      }
      throw new Error(`the ${name} page is not showing`);
    });
  }

  notification(text: Text) {
    return this.page.locator('.notifications-toasts .notification-list-item').filter({ hasText: text }).first();
  }

  /** Waits for a message. The editor shows no more than three toasts in 800 ms, but reads each one to a screen reader. */
  told(text: Text) {
    const spoken = this.page.locator('.monaco-alert').filter({ hasText: text });
    return this.notification(text).or(spoken).first().waitFor({ state: 'attached' });
  }

  tab(name: Text) {
    return this.page.locator('.part.editor').getByRole('tab', { name }).first();
  }

  status(name: Text) {
    return this.page.locator('.part.statusbar').getByRole('button', { name }).first();
  }

  async reload() {
    await Promise.all([this.page.waitForEvent('load'), this.command('Developer: Reload Window')]);
    await this.ready();
  }

  /** Saves in CARIAL_SCREENSHOTS, else in the temporary folder, and gives the path. */
  async screenshot(name: string) {
    const folder = process.env.CARIAL_SCREENSHOTS ?? path.join(os.tmpdir(), 'carial-screenshots');
    const file = path.join(folder, `${name.replace(/[^\w-]+/g, '-').slice(0, 100)}.png`);
    fs.mkdirSync(folder, { recursive: true });
    await this.page.screenshot({ path: file });
    return file;
  }

  /** Moves the mouse off everything, since a tooltip swallows clicks. */
  private rest() {
    return this.page.mouse.move(0, 0);
  }
}
