import assert from 'node:assert/strict';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../support/chromium';
import { carial } from '../support/cli';
import { folderWith } from '../support/files';
import { HOSTILE, hostileCorpus } from '../support/hostile';

describe('the HTML report in Chromium', () => {
  it('shows hostile symptoms and outputs as text, and runs and loads nothing', async () => {
    const file = path.join(folderWith(), 'report.html');
    assert.equal(carial(['report', await hostileCorpus(), '--include-content', '--out', file]).status, 0);
    const browser = await launchChromium();
    try {
      const page = await browser.newPage({ offline: true });
      const requests = [];
      page.on('request', (request) => requests.push(request.url()));
      await page.goto(pathToFileURL(file).href);

      assert.match(await page.title(), /^Risk report/);
      assert.equal(requests.length, 1);
      assert.equal(await page.locator('script, img, a, b').count(), 0);
      for (const text of HOSTILE.slice(0, 4)) {
        assert.equal(await page.getByRole('cell', { name: text, exact: true }).count(), 2);
        assert.equal(await page.locator('pre').getByText(text, { exact: true }).count(), 2);
      }
    } finally {
      await browser.close();
    }
  });
});
