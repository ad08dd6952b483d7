import { existsSync } from 'node:fs';
import path from 'node:path';

const inside = (parent, names) => names.split(' ').map((name) => path.posix.join(parent, name));

/** Every source folder. One may import only those listed before it, so no two can import each other. */
export const FOLDERS = [
  ...inside('src/core', 'base settings coverage corpus crashes'),
  ...inside('src/core/analysis', 'kernel features embedding tree .'),
  ...inside('src/core/strategies', 'common adaptive costhsal classifier subsets .'),
  ...inside('src/core/review', 'log changes risk session'),
  ...inside('src/core', 'checks debug predictions explore report simulate'),
  'src/protocol',
  ...inside('src/node', 'files credentials coverage store run charts capture/presets capture/calls capture'),
  ...inside('src/node', 'import/table import/predictions import labels checks debug report engine'),
  'src/library',
  ...inside('src/cli', 'common review commands .'),
  ...inside('src/extension', 'app review capture import checks debug predictions explore sidebar .'),
  ...inside('webview', '. shared shared/content review dashboard predictions explore behaviour indicators'),
];

const SHARED = ['src/protocol', 'src/core/base'];

/** What lies behind the engine is for the engine alone. A page has no engine of its own. */
const DOORS = {
  'src/cli': ['src/node/engine', ...SHARED],
  'src/extension': ['src/node/engine', ...SHARED],
  'src/library': ['src/node/engine', ...SHARED],
  webview: SHARED,
};

const ROOT = path.dirname(import.meta.dirname);
const folderOf = (file) => path.relative(ROOT, path.dirname(file)).replaceAll(path.sep, '/');

function problemWith(from, to) {
  if (from === to) return undefined;
  const shell = Object.keys(DOORS).find((name) => `${from}/`.startsWith(`${name}/`));
  if (shell && !`${to}/`.startsWith(`${shell}/`) && !DOORS[shell].includes(to))
    return `${shell} may import only ${DOORS[shell].join(', ')}.`;
  if (FOLDERS.indexOf(to) > FOLDERS.indexOf(from)) return `${to} is listed after ${from}, which may not import it.`;
  return undefined;
}

export const folderOrder = {
  create(context) {
    const from = folderOf(context.filename);
    function check(node) {
      const source = node.source?.value;
      if (!source?.startsWith('.') || source.endsWith('/package.json')) return;
      const target = path.resolve(path.dirname(context.filename), source);
      const asFolder = folderOf(path.join(target, 'index.ts'));
      const isFolder = FOLDERS.includes(asFolder) && existsSync(path.join(target, 'index.ts'));
      const message = problemWith(from, isFolder ? asFolder : folderOf(target));
      if (message) context.report({ node, message });
    }
    return {
      Program(node) {
        if (!FOLDERS.includes(from)) context.report({ node, message: `List ${from} in scripts/eslint-folders.js.` });
      },
      'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration, TSImportType': check,
    };
  },
};
