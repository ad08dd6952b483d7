import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import { builtinModules } from 'node:module';
import ts from 'typescript-eslint';
import { folderOrder } from './scripts/eslint-folders.js';

const SOURCE = ['src/**/*.ts', 'webview/**/*.{ts,tsx}'];
const NODE = `^(node:|(${builtinModules.join('|')})$)`;
const EDITOR = '^vscode$';

const without = (files, ...forbidden) => ({
  files,
  rules: {
    'no-restricted-imports': [
      'error',
      { patterns: forbidden.map((regex) => ({ regex, message: 'This folder must run where that is missing.' })) },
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
    plugins: { 'import-x': importX, carial: { rules: { 'folder-order': folderOrder } } },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts', '.tsx'] })],
    },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
      'carial/folder-order': 'error',
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
    },
  },
  without(['src/core/**', 'src/protocol/**', 'webview/**'], NODE, EDITOR),
  without(['src/node/**', 'src/cli/**', 'src/library/**'], EDITOR),
  {
    files: ['src/cli/**', 'src/library/**'],
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        { patterns: [{ regex: '/node/engine/(?!(jobs|protocol|report)$)', message: 'Call a method or a job.' }] },
      ],
    },
  },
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
