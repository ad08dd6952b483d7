import { build } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { compileFunction } from 'node:vm';
import { globSync } from 'tinyglobby';
import { thirdPartyNotices } from './scripts/notices.js';

const named = (pattern, nameOf) => globSync(pattern).map((file) => ({ in: file, out: nameOf(file) }));
const shared = { bundle: true, metafile: true, minifyWhitespace: true, minifySyntax: true, logLevel: 'warning' };

// Cached analyses are valid only for the code that made them.
const buildId = hash(
  'sha256',
  Buffer.concat(
    globSync(['src/**', 'package.json'])
      .sort()
      .map((file) => readFileSync(file)),
  ),
);

// secretlint imports a cryptography library of 900 kB when it meets a .p12 file, and it is never shown one.
const withoutKeyFileReader = {
  name: 'without-key-file-reader',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/index-/ }, ({ kind, importer }) =>
      kind === 'dynamic-import' && importer.includes('secretlint') ? { external: true } : undefined,
    ),
};

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...shared,
    entryPoints: [
      ...named('src/{extension,library}/main.ts', (file) => path.basename(path.dirname(file))),
      { in: 'src/cli/start.ts', out: 'cli' },
      { in: 'src/cli/main.ts', out: 'commands' },
      // Whatever runs in a thread or process of its own lies beside the bundle that starts it.
      ...named('src/node/**/*.worker.ts', (file) => path.basename(file, '.ts')),
    ],
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    external: ['vscode'],
    plugins: [withoutKeyFileReader],
    // A library's ES build (fdir, under tinyglobby) calls createRequire(import.meta.url), which takes a path too.
    define: { 'import.meta.url': '__filename', 'process.env.CARIAL_BUILD': JSON.stringify(buildId) },
  }),
  build({
    ...shared,
    entryPoints: named('webview/*/main.tsx', (file) => path.basename(path.dirname(file))),
    outdir: 'dist/pages',
    target: 'chrome128',
    minifyIdentifiers: true,
    loader: { '.ttf': 'file' },
  }),
]);
// Spares the command line most of its compiling. Another version of Node.js passes over it.
const commands = readFileSync('dist/commands.cjs', 'utf8');
const compiled = compileFunction(commands, ['require', '__filename', '__dirname'], { produceCachedData: true });
writeFileSync('dist/commands.cache', compiled.cachedData);
execFileSync(process.execPath, ['--import', 'tsx', 'schemas/generate.ts', 'dist/carial.schema.json'], {
  stdio: 'inherit',
});
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(results.map(({ metafile }) => metafile)));
// All that is built is CommonJS, and TypeScript must read the library's declarations as such.
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
