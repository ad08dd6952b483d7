import type { Frame } from 'playwright-core';
import type { EditorWindow } from './window';

/** The review page, worked by keyboard. Ask for another after the page was hidden or reloaded. */
export class ReviewPage {
  private constructor(
    private readonly editor: EditorWindow,
    readonly frame: Frame,
  ) {}

  static async of(editor: EditorWindow) {
    return new ReviewPage(editor, await editor.frame('review'));
  }

  button(name: string) {
    return this.frame.getByRole('button', { name, exact: true });
  }

  group(name: string) {
    return this.frame.getByRole('group', { name, exact: true });
  }

  /** The id under review, once it can take a verdict. */
  async current() {
    await this.frame.getByRole('button', { name: 'Pass', exact: true, disabled: false }).waitFor();
    return (await this.frame.getByRole('heading', { level: 1 }).textContent())!;
  }

  async shows(id: string) {
    await this.frame.getByRole('heading', { level: 1, name: id, exact: true }).waitFor();
    await this.current();
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.editor.page.keyboard.press(key);
  }

  /** Presses keys that answer the execution under review, waits until the page has moved on, and gives its id. */
  async answer(...keys: string[]) {
    const id = await this.current();
    await this.press(...keys);
    await this.frame.getByRole('heading', { level: 1, name: id, exact: true }).waitFor({ state: 'detached' });
    return id;
  }

  /** Fails the execution under review by typing its symptoms. */
  async fail(...symptoms: string[]) {
    const id = await this.current();
    await this.press('f');
    for (const symptom of symptoms) {
      await this.frame.getByRole('textbox', { name: 'Symptom' }).fill(symptom);
      await this.press('Shift+Enter');
    }
    await this.press('Enter');
    await this.frame.getByRole('heading', { level: 1, name: id, exact: true }).waitFor({ state: 'detached' });
    return id;
  }
}
