import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { regionName } from '../../../src/core/format';
import { carialJson, reviewOverStdio } from '../cli';
import { folderWith, parseJsonLines, truthOf } from '../files';
import { eventually, type EditorWindow } from './window';

const MOST_REVIEWS = 150;

/** The id on the review page, once it takes a verdict and is none of `done`. */
export async function offered(editor: EditorWindow, done: Map<string, unknown>) {
  const frame = await editor.frame('review');
  return eventually(async () => {
    const id = await frame.getByRole('heading', { level: 1 }).innerText();
    assert.ok(!done.has(id), `${id} is offered again`);
    assert.ok(await frame.getByRole('button', { name: 'Pass', exact: true }).isEnabled());
    assert.equal(await frame.getByRole('heading', { level: 1 }).innerText(), id);
    return id;
  });
}

export async function answerByKeyboard(editor: EditorWindow, { verdict, symptoms, severity }) {
  const { keyboard } = editor.page;
  if (verdict === 'pass') return keyboard.press('p');
  const frame = await editor.frame('review');
  await keyboard.press('f');
  await frame.getByRole('textbox', { name: 'Symptom' }).waitFor();
  for (const symptom of symptoms) {
    await keyboard.type(symptom);
    await keyboard.press('Shift+Enter');
    await frame.getByRole('checkbox', { name: symptom, checked: true }).waitFor();
  }
  const levels = await frame.getByRole('radiogroup', { name: 'Severity' }).getByRole('radio').all();
  const names = await Promise.all(levels.map((radio) => radio.locator('..').innerText()));
  const checked = await Promise.all(levels.map((radio) => radio.isChecked()));
  const steps = names.findIndex((name) => name.trim() === severity) - checked.indexOf(true);
  for (let step = 0; step < Math.abs(steps); step++) await keyboard.press(steps > 0 ? 'ArrowRight' : 'ArrowLeft');
  await frame.getByRole('radio', { name: severity, checked: true }).waitFor();
  await keyboard.press('Enter');
}

/** The view lists the regions that the command line reports, in the same order. */
async function assertRanked(editor: EditorWindow, corpus: string) {
  const { regions } = carialJson(['report', corpus, '--format', 'json']);
  await eventually(async () => {
    const rows = await editor.rows(/ confirmed/).all();
    const names = await Promise.all(rows.map((row) => row.getAttribute('aria-label')));
    assert.deepEqual(
      names.map((name) => name!.split(', ≈')[0]),
      regions.map(({ symptoms }) => regionName(symptoms)),
    );
  });
}

/**
 * The product's main job, on the window's only corpus, answering from its truth: review by keyboard, see the regions
 * ranked, reload, carry on, export a report, and go on from the command line.
 */
export async function reviewReloadAndExport(editor: EditorWindow, corpus: string) {
  const truth = truthOf(corpus);
  const given = new Map();
  const failures = () => [...given.values()].filter(({ verdict }) => verdict === 'fail');
  const regionsSeen = () => new Set(failures().map(({ symptoms }) => regionName(symptoms.toSorted())));
  async function reviewUntil(isEnough: () => boolean) {
    let id = await offered(editor, given);
    for (; !isEnough(); id = await offered(editor, given)) {
      assert.ok(given.size < MOST_REVIEWS, `only ${regionsSeen().size} regions after ${given.size} reviews`);
      await answerByKeyboard(editor, truth.get(id));
      given.set(id, truth.get(id));
    }
    return id;
  }

  await editor.showView();
  await editor.command('CARIAL: Start Review');
  const pending = await reviewUntil(() => given.size >= 6 && regionsSeen().size >= 2);
  await assertRanked(editor, corpus);

  await editor.reload();
  assert.equal(await offered(editor, given), pending);
  await assertRanked(editor, corpus);
  const beforeReload = given.size;
  await reviewUntil(() => given.size === beforeReload + 3);

  const logged = parseJsonLines(fs.readFileSync(path.join(corpus, 'reviews', 'tester.jsonl'), 'utf8'));
  const essence = ({ id, verdict, symptoms = [], severity }) => [id, verdict, symptoms.toSorted(), severity];
  assert.deepEqual(logged.filter(({ verdict }) => verdict).map(essence), [...given.values()].map(essence));

  const file = path.join(folderWith(), 'report.json');
  await editor.command('CARIAL: Export Report');
  await editor.pick(/^JSON/);
  await editor.choosePath(file);
  await editor.notification('Exported report.json').waitFor();
  const exported = JSON.parse(fs.readFileSync(file, 'utf8'));
  assert.deepEqual(new Set(exported.regions.map(({ symptoms }) => regionName(symptoms))), regionsSeen());
  for (const { id } of failures()) assert.ok(exported.regions.some(({ confirmed }) => confirmed.includes(id)));
  const risks = exported.regions.map(({ risk }) => risk);
  assert.deepEqual(
    risks,
    risks.toSorted((a, b) => b - a),
  );
  const { risk, regions, reviewed } = carialJson(['report', corpus, '--format', 'json']);
  assert.deepEqual([exported.risk, exported.regions, exported.reviewed], [risk, regions, reviewed]);

  const { ids } = await reviewOverStdio(corpus, ['--budget', '5'], (id) => truth.get(id));
  assert.equal(ids.filter((id) => !given.has(id)).length, 5);
  await editor.status(`, ${carialJson(['report', corpus, '--format', 'json']).reviewed} reviewed`).waitFor();
  assert.deepEqual(editor.blocked, []);
}
