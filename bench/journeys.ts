// What a user does with each kind of corpus. A step's time includes working the palette, which the first step shows.
import fs from 'node:fs';
import path from 'node:path';
import { range } from '../src/core/base/collections';
import { ReviewPage } from '../test/support/editor/review-page';
import type { EditorWindow } from '../test/support/editor/window';
import { corpusWith, folderWith } from '../test/support/files';
import { topicCorpus } from '../test/support/topics';
import { reviewedCorpus } from './reviewed';

export interface Journey {
  folder: string;
  steps: Record<string, (editor: EditorWindow) => Promise<unknown>>;
}

async function open(editor: EditorWindow, command: string, page: string) {
  await editor.command(`CARIAL: ${command}`);
  return editor.frame(page);
}

async function startReview(editor: EditorWindow) {
  await editor.command('CARIAL: Start Review');
  await (await ReviewPage.of(editor)).current();
}

const pass = (count: number) => async (editor: EditorWindow) => {
  const review = await ReviewPage.of(editor);
  for (let left = count; left > 0; left--) await review.answer('p');
};

async function explore(editor: EditorWindow) {
  const page = await open(editor, 'Explore', 'explore');
  await page.getByRole('heading', { name: /executions/ }).waitFor();
  await page.getByRole('application', { name: /^Map of/ }).waitFor();
}

const searchAndKeep = (words: string) => async (editor: EditorWindow) => {
  const page = await editor.frame('explore');
  await page.getByLabel('Name of the new set').fill('kept');
  await editor.page.keyboard.press('Enter');
  await page.getByLabel('Search for').fill(words);
  await editor.page.keyboard.press('Enter');
  await page.getByRole('heading', { name: /executions? found/ }).waitFor();
  await page.getByRole('button', { name: 'Add group' }).first().click();
  await page.getByText(/^[1-9][\d,]* members?,/).waitFor();
};

export function largeOutputJourney(): Journey {
  const records = range(3).map((i) => ({
    id: `large${i}`,
    inputText: `input ${i}`,
    outputText: range(320_000)
      .map((line) => `const value${line} = "some text ${i}";\n`)
      .join(''),
    outputLanguage: 'javascript',
  }));
  return {
    folder: corpusWith(records),
    steps: {
      'a command that does nothing': (editor) => editor.command('Notifications: Clear All Notifications'),
      '10 MB outputs: start the review': startReview,
      '10 MB outputs: pass one': pass(1),
      // The editor copies any open text into the host, where its own extensions then read it.
      async '10 MB outputs: open one in an editor'(editor) {
        await (await ReviewPage.of(editor)).press('o');
        await editor.page.getByRole('code').getByText('value0').waitFor();
      },
    },
  };
}

export async function programJourney(size: number, folder?: string): Promise<Journey> {
  folder ??= await reviewedCorpus(size, size / 20);
  const checks = [{ name: 'no escape', kind: 'signature', symptom: 'escaped', regex: '&amp;' }];
  fs.writeFileSync(path.join(folder, 'carial.json'), JSON.stringify({ checks }));
  return {
    folder,
    steps: {
      async 'read a program into the view'(editor) {
        await editor.showView();
        await editor.row(/ confirmed/).waitFor();
      },
      async "list a region's members"(editor) {
        await editor.expand(/ confirmed/, /^Confirmed/);
        await editor.row(/^g\d+, confirmed/).waitFor();
      },
      'start the review': startReview,
      'pass five': pass(5),
      async 'choose among the reviewed'(editor) {
        await editor.command('CARIAL: Open Output');
        await editor.quickInput.getByRole('option', { name: /^g\d+/ }).first().waitFor();
        await editor.page.keyboard.press('Escape');
      },
      async 'open the dashboard'(editor) {
        const page = await open(editor, 'Show Dashboard', 'dashboard');
        await page.getByRole('img', { name: /^After .* of the review cost/ }).waitFor();
        await page.getByRole('toolbar', { name: 'Clusters' }).waitFor();
      },
      async 'export a report'(editor) {
        await editor.command('CARIAL: Export Report');
        await editor.pick(/^HTML/);
        await editor.choosePath(path.join(folderWith(), 'report.html'));
        await editor.told('Exported report.html');
      },
      async 'run a check'(editor) {
        await editor.command('CARIAL: Run Checks');
        await editor.row(/^no escape \(Failed\)/).waitFor();
      },
      'explore, with the map': explore,
      'search, and keep a group': searchAndKeep('r5'),
    },
  };
}

export const classifierJourney = (size: number): Journey => ({
  folder: topicCorpus(Math.ceil(size / 3)),
  steps: {
    async 'read a classifier into the table'(editor) {
      const page = await open(editor, 'Show Predictions', 'predictions');
      await page.getByRole('row', { selected: true }).waitFor();
    },
    async 'sort the table'(editor) {
      const page = await editor.frame('predictions');
      await page.getByRole('button', { name: 'Id', exact: true }).click();
      await page.getByRole('row', { name: /food-0\b/ }).waitFor();
    },
    async 'mark a row'(editor) {
      const page = await editor.frame('predictions');
      await page.getByRole('grid', { name: 'Predictions' }).press('p');
      await page.getByRole('row', { name: /food-0\b.* right/ }).waitFor();
    },
    "start the classifier's review": startReview,
    'pass five predictions': pass(5),
    'explore the predictions, with the map': explore,
    'search them, and keep a group': searchAndKeep('rocket'),
  },
});
