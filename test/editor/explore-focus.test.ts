import { createBirpc } from 'birpc';
import path from 'node:path';
import type { Browser, Locator, Page } from 'playwright-core';
import { behaviourApi } from '../../src/node/engine/behaviour';
import { exploreApi } from '../../src/node/engine/explore';
import { PAGE_CHANNEL } from '../../src/protocol/channel';
import { launchChromium } from '../support/chromium';
import { engineAt } from '../support/engine';
import { setFile, topicCorpus } from '../support/topics';

describe('the keyboard focus in the explore and behaviour pages', () => {
  let browser: Browser;
  before(async () => (browser = await launchChromium()));
  after(() => browser.close());

  /** The built page, with `host` in the extension's place. */
  async function open(name: string, host: object): Promise<Page> {
    const page = await browser.newPage();
    let receive;
    createBirpc(host, {
      ...PAGE_CHANNEL,
      on: (listener) => void (receive = listener),
      post: (message) => page.evaluate(`postMessage(${JSON.stringify(message)}, '*')`).catch(() => undefined),
    });
    await page.exposeFunction('toHost', (message) => void (message.loaded || receive(message)));
    await page.evaluate('window.acquireVsCodeApi = () => ({ postMessage: toHost, getState() {}, setState() {} })');
    await page.addScriptTag({ path: path.join('dist', 'pages', `${name}.js`) });
    return page;
  }
  const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).first();
  const getsFocus = (control: Locator) => control.and(control.page().locator(':focus')).waitFor();

  it('stays in the page after a set is made, and after an undo', async () => {
    const engine = await engineAt(topicCorpus(4));
    const page = await open('explore', {
      about: () => ({ ...exploreApi.searchable(engine), corpus: 'topics' }),
      choose() {},
      sets: () => exploreApi.sets(engine),
      set: (name) => exploreApi.set(engine, { name }),
      search: (query) => exploreApi.search(engine, query),
      examples: (ids) => exploreApi.examples(engine, { ids }),
      createSet: async (name) => (await exploreApi.createSet(engine, { name })).name,
      changeSet: (name, change) => exploreApi.changeSet(engine, { name, ...change }),
      map: () => exploreApi.map(engine),
      colours: (by) => exploreApi.mapColours(engine, { by }),
    });
    await page.getByLabel('Name of the new set').fill('space');
    await button(page, 'Create set').press('Enter');
    await getsFocus(page.getByRole('combobox', { name: 'Set', exact: true }));
    await button(page, 'Add group').press('Enter');
    await page.getByText(/^[1-9]\d* members?,/).waitFor();
    await button(page, 'Undo').press('Enter');
    await page.getByText(/^0 members,/).waitFor();
    await getsFocus(button(page, 'Add group'));
  });

  it("returns to the button that opened a test's form", async () => {
    const folder = topicCorpus(4, [], { 'sets/a.json': setFile([]) });
    const page = await open('behaviour', {
      page: async () => ({ ...(await behaviourApi.behaviourTests(await engineAt(folder))), labels: ['food'] }),
      save: async (test, replacing) => behaviourApi.saveBehaviourTest(await engineAt(folder), { test, replacing }),
    });
    for (const [opener, closer] of [
      ['Add a test', 'Save test'],
      ['Edit', 'Cancel'],
    ]) {
      await button(page, opener).press('Enter');
      await button(page, closer).press('Enter');
      await page.getByRole('form').waitFor({ state: 'detached' });
      await getsFocus(button(page, opener));
    }
  });
});
