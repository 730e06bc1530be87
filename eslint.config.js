import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const confined = [
  { group: ['@tauri-apps/*'], message: 'Only backend/shell.ts knows Tauri.' },
  { group: ['@revolist/*'], message: 'Only grid/revo.ts knows RevoGrid.' },
];

export default defineConfig(
  { ignores: ['ui/dist', 'ui/src/backend/bindings.ts'] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ['tests/**'], languageOptions: { globals: globals.node } },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  { rules: { eqeqeq: ['error', 'smart'], 'no-restricted-imports': ['error', { patterns: confined }] } },
  { files: ['ui/src/backend/shell.ts', 'ui/src/grid/revo.ts'], rules: { 'no-restricted-imports': 'off' } },
);
