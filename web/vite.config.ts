import { resolve } from 'node:path';
import vue from '@vitejs/plugin-vue';
import { build, defineConfig, type Plugin, type Rolldown } from 'vite';

const server = process.env.BOARDWIRE_SERVER ?? 'http://127.0.0.1:8080';
const sdk = resolve(import.meta.dirname, '../sdk/js/src');

/** Adds `/sdk.js`: the JavaScript package in one file, which shares nothing with the site's own chunks. */
const sdkFile: Plugin = {
  name: 'sdk-file',
  async generateBundle() {
    const { output } = (await build({
      configFile: false,
      logLevel: 'warn',
      build: { write: false, rolldownOptions: { input: `${sdk}/index.ts`, preserveEntrySignatures: 'strict' } },
    })) as Rolldown.RolldownOutput;
    this.emitFile({ type: 'asset', fileName: 'sdk.js', source: output[0].code });
  },
};

export default defineConfig({
  plugins: [vue(), sdkFile],
  resolve: { alias: { boardwire: `${sdk}/index.ts` } },
  define: { __VUE_OPTIONS_API__: false, __VUE_I18N_LEGACY_API__: false, __VUE_I18N_FULL_INSTALL__: false },
  // The largest chunk is CodeMirror, which loads on request.
  build: { assetsInlineLimit: 0, cssCodeSplit: false, chunkSizeWarningLimit: 600 },
  server: { proxy: { '/api': server, '/ws': { target: server, ws: true } }, fs: { allow: ['.', sdk] } },
});
