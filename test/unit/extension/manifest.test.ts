import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../support/files';

const read = (file: string) => fs.readFileSync(path.join(ROOT, file), 'utf8');

describe("the extension's manifest", () => {
  const { contributes, activationEvents } = JSON.parse(read('package.json'));

  it('describes every setting, as the manual does', () => {
    for (const [name, { description, markdownDescription }] of Object.entries(contributes.configuration.properties)) {
      assert.match(description ?? markdownDescription ?? '', /^[A-Z].{20,}\.$/, name);
      assert.ok(read('docs/editor.md').includes(`| \`${name}\``), `docs/editor.md does not list ${name}`);
    }
  });

  it('puts only its own commands in menus', () => {
    const declared = contributes.commands.map(({ command }) => command);
    for (const { command } of Object.values(contributes.menus).flat()) assert.ok(declared.includes(command), command);
  });

  it('restores every page after a reload', () => {
    const isPage = (name: string) => fs.existsSync(path.join(ROOT, 'webview', name, 'main.tsx'));
    for (const name of fs.readdirSync(path.join(ROOT, 'webview')).filter(isPage))
      assert.ok(activationEvents.includes(`onWebviewPanel:carial.${name}`), name);
  });
});
