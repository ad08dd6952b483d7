import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { globSync } from 'tinyglobby';
import { ROOT } from '../../support/files';

const LIGHT_LIBRARIES = ['birpc', 'parse-duration'];

describe('the extension bundle', () => {
  it('evaluates no heavy library at activation: those belong in the worker, or behind an import()', async () => {
    const { metafile } = await build({
      absWorkingDir: ROOT,
      entryPoints: ['src/extension/main.ts'],
      bundle: true,
      packages: 'external',
      platform: 'node',
      metafile: true,
      write: false,
    });
    const routes = new Map([['src/extension/main.ts', 'main']]);
    const heavy: string[] = [];
    for (const [file, route] of routes) {
      for (const { path, kind, external } of metafile.inputs[file].imports) {
        if (kind !== 'import-statement' || routes.has(path)) continue;
        if (!external) routes.set(path, `${route} > ${path}`);
        else if (!/^(node:|vscode$|\.|<)/.test(path) && !LIGHT_LIBRARIES.some((name) => path.startsWith(name)))
          heavy.push(`${route} > ${path}`);
      }
    }
    assert.ok(routes.has('src/node/engine/client.ts'));
    assert.deepEqual(heavy, []);
  });
});

describe('the pages', () => {
  it('hold no library of distributions', async () => {
    const { metafile } = await build({
      absWorkingDir: ROOT,
      entryPoints: globSync('webview/*/main.tsx', { cwd: ROOT }),
      outdir: 'pages',
      bundle: true,
      loader: { '.ttf': 'empty' },
      metafile: true,
      write: false,
    });
    const inputs = Object.keys(metafile.inputs);
    assert.ok(inputs.includes('webview/review/main.tsx'));
    assert.equal(
      inputs.find((file) => file.includes('@stdlib')),
      undefined,
    );
  });
});
