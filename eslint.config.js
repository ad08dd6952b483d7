import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import { builtinModules } from 'node:module';
import ts from 'typescript-eslint';

const SOURCE = ['src/**/*.ts', 'webview/**/*.{ts,tsx}'];
const NODE = `^(node:|(${builtinModules.join('|')})$)`;
const EDITOR = '^vscode$';
const folders = (...names) => `^(\\.\\./)+(src/)?(${names.join('|')})/`;

/** Imports run one way: from the shells through `node` to `core`. */
const layer = (folder, ...forbidden) => ({
  files: [`${folder}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      { patterns: forbidden.map((regex) => ({ regex, message: `${folder} may not depend on this layer.` })) },
    ],
  },
});

export default defineConfig(
  { ignores: ['dist', '.vscode-test', 'test/fixtures'] },
  js.configs.recommended,
  ts.configs.recommended,
  { files: ['**/*.{js,cjs,mjs}'], languageOptions: { globals: globals.node } },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }] } },
  {
    files: SOURCE,
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts', '.tsx'] })],
    },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
    },
  },
  layer('src/core', NODE, EDITOR, folders('node', 'cli', 'extension', 'webview')),
  layer('src/node', EDITOR, folders('cli', 'extension', 'webview')),
  layer('src/cli', EDITOR, folders('extension', 'webview')),
  layer('src/extension', folders('cli', 'webview')),
  layer('webview', NODE, EDITOR, folders('node', 'cli', 'extension')),
  {
    files: ['src/core/**'],
    rules: {
      'no-restricted-globals': ['error', 'process', 'Buffer', 'performance'],
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: 'Take a Random as an argument.' },
        { object: 'Date', property: 'now', message: 'Take the time as an argument.' },
      ],
    },
  },
);
