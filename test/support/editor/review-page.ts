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
    return this.id();
  }

  async shows(id: string) {
    await this.frame.getByRole('heading', { level: 1, name: id, exact: true }).waitFor();
    await this.current();
  }

  leaves(id: string) {
    return this.frame.getByRole('heading', { level: 1, name: id, exact: true }).waitFor({ state: 'detached' });
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.editor.page.keyboard.press(key);
  }

  /** Presses keys that answer the execution under review, waits until the page has moved on, and gives its id. */
  async answer(...keys: string[]) {
    await this.current();
    return this.leaveBy(...keys);
  }

  /** Fails the execution under review by typing its symptoms, and choosing any severity with the arrows. */
  async fail(symptoms: string[], severity?: string) {
    await this.current();
    await this.press('f');
    await this.frame.getByRole('textbox', { name: 'Symptom' }).waitFor();
    for (const symptom of symptoms) {
      await this.editor.page.keyboard.type(symptom);
      await this.press('Shift+Enter');
      await this.frame.getByRole('checkbox', { name: symptom, checked: true }).waitFor();
    }
    if (severity) await this.chooseSeverity(severity);
    return this.leaveBy('Enter');
  }

  /** Gives an answer as a corpus's truth has it. */
  judge({ verdict, symptoms, severity }) {
    return verdict === 'pass' ? this.answer('p') : this.fail(symptoms, severity);
  }

  private async chooseSeverity(severity: string) {
    const levels = await this.frame.getByRole('radiogroup', { name: 'Severity' }).getByRole('radio').all();
    const names = await Promise.all(levels.map((radio) => radio.locator('..').innerText()));
    const checked = await Promise.all(levels.map((radio) => radio.isChecked()));
    const steps = names.findIndex((name) => name.trim() === severity) - checked.indexOf(true);
    await this.press(...Array(Math.abs(steps)).fill(steps > 0 ? 'ArrowRight' : 'ArrowLeft'));
    await this.frame.getByRole('radio', { name: severity, checked: true }).waitFor();
  }

  private async id() {
    return (await this.frame.getByRole('heading', { level: 1 }).textContent())!;
  }

  private async leaveBy(...keys: string[]) {
    const id = await this.id();
    await this.press(...keys);
    await this.leaves(id);
    return id;
  }
}
