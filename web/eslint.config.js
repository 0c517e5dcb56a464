import js from '@eslint/js';
import vue from 'eslint-plugin-vue';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['dist', 'test-results']),
  js.configs.recommended,
  typescript.configs.strict,
  vue.configs['flat/recommended'],
  // Layout is Prettier's job.
  vue.configs['no-layout-rules'],
  {
    languageOptions: { parserOptions: { parser: typescript.parser } },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      // TypeScript knows which names exist.
      'no-undef': 'off',
      // Names and chat come from strangers, and are only ever text.
      'vue/no-v-html': 'error',
      // The types already say that an optional property may be undefined.
      'vue/require-default-prop': 'off',
    },
  },
  {
    // A missing `await` would let a test pass without checking anything.
    files: ['tests/**/*.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-floating-promises': [
        'error',
        { allowForKnownSafeCalls: [{ from: 'package', package: 'node:test', name: ['describe', 'test'] }] },
      ],
    },
  },
);
