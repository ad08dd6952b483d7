import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { regionName } from '../../../src/core/base/format';
import { carialJson, reviewOverStdio } from '../cli';
import { folderWith, parseJsonLines, truthOf } from '../files';
import { ReviewPage } from './review-page';
import { eventually, type EditorWindow } from './window';

const MOST_REVIEWS = 150;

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
    const page = await ReviewPage.of(editor);
    while (!isEnough()) {
      const id = await page.current();
      assert.ok(!given.has(id), `${id} is offered again`);
      assert.ok(given.size < MOST_REVIEWS, `only ${regionsSeen().size} regions after ${given.size} reviews`);
      await page.judge(truth.get(id));
      given.set(id, truth.get(id));
    }
    return page.current();
  }

  await editor.showView();
  await editor.command('CARIAL: Start Review');
  const pending = await reviewUntil(() => given.size >= 6 && regionsSeen().size >= 2);
  await assertRanked(editor, corpus);

  await editor.reload();
  assert.equal(await (await ReviewPage.of(editor)).current(), pending);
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
  await editor.told('Exported report.json');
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
