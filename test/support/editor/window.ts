import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Locator, Page } from 'playwright-core';

/** Generous, since it is only ever spent in full by a test that fails. */
export const PATIENCE_MS = 60_000;

const THEMES = {
  light: ['Light Modern', 'vs'],
  dark: ['Dark Modern', 'vs-dark'],
  'high-contrast': ['Dark High Contrast', 'hc-black'],
};

type Text = string | RegExp;

/** Tries until `attempt` stops throwing, and gives its result. */
export async function eventually<T>(attempt: () => T | Promise<T>, ms = PATIENCE_MS): Promise<T> {
  for (const deadline = Date.now() + ms; ; await delay(200)) {
    try {
      return await attempt();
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
  ) {}

  async ready() {
    await this.page.locator('.part.activitybar').getByRole('tab', { name: 'CARIAL' }).waitFor();
  }

  get quickInput() {
    return this.page.locator('.quick-input-widget');
  }

  /** Runs a command from the palette, by its whole title: "CARIAL: Start Review". */
  async command(title: string) {
    const label = this.page.getByText(title, { exact: true });
    const option = this.quickInput.getByRole('option').filter({ has: label }).first();
    const input = this.quickInput.locator('input[type=text]');
    // An extension's commands appear late, and a page that takes the focus closes the palette.
    await eventually(async () => {
      if (await input.isVisible()) await input.press('Escape');
      await this.page.keyboard.press('F1');
      await input.fill(`>${title}`, { timeout: 5000 });
      await option.click({ timeout: 5000, noWaitAfter: true });
    });
    await this.rest();
  }

  /** Chooses from the quick pick that is open, or about to be. */
  async pick(name: Text) {
    const options = this.quickInput.getByRole('option', { name }).or(this.quickInput.getByRole('checkbox', { name }));
    await options.first().click();
    await this.rest();
  }

  /** Answers the input box, or file dialog, that shows `prompt` in its title or message. */
  async answer(prompt: Text, text: string) {
    const input = this.quickInput.filter({ hasText: prompt }).locator('input[type=text]');
    await input.waitFor();
    // A file dialog writes in the box once it has listed a folder, and ignores Enter while it lists one.
    const settled = () => this.quickInput.locator('.monaco-progress-container.active').waitFor({ state: 'hidden' });
    await eventually(async () => {
      await settled();
      await input.fill(text);
      await delay(300);
      await settled();
      assert.ok((await input.inputValue()).startsWith(text));
    });
    await input.press('Enter');
  }

  /** Answers a file dialog, which may have no title. */
  async choosePath(file: string) {
    await this.quickInput.getByRole('button', { name: /^(OK|Save|Open|Add)$/ }).waitFor();
    await this.answer('', file);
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
      // A refresh can replace the row under the click.
      await eventually(async () => {
        const row = this.row(name);
        if ((await row.getAttribute('aria-expanded')) !== 'true') await row.locator('.monaco-tl-twistie').click();
        await row.and(this.page.locator('[aria-expanded=true]')).waitFor({ timeout: 5000 });
      });
    }
  }

  /** Chooses from a row's context menu. */
  async menu(row: Locator, name: Text) {
    await row.waitFor();
    await this.settled();
    await row.click({ button: 'right' });
    // A menu ignores a click that comes straight after it opens.
    await this.page.getByRole('menuitem', { name }).first().hover();
    await this.page.keyboard.press('Enter');
  }

  /** While a tree is being refreshed, the editor hands a menu's command no row. */
  private async settled() {
    const drawn = () => this.page.locator('.part.sidebar').innerHTML();
    await eventually(async () => {
      const before = await drawn();
      await delay(700);
      assert.ok(before === (await drawn()), 'the side bar keeps changing');
    });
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

  tab(name: Text) {
    return this.page.locator('.part.editor').getByRole('tab', { name }).first();
  }

  status(name: Text) {
    return this.page.locator('.part.statusbar').getByRole('button', { name }).first();
  }

  async theme(name: keyof typeof THEMES) {
    const [theme, className] = THEMES[name];
    await this.command('Preferences: Color Theme');
    await this.quickInput.getByPlaceholder(/Color Theme/).fill(theme);
    await this.pick(theme);
    await this.page.locator(`.monaco-workbench.${className}`).waitFor();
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
