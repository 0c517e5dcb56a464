import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'vite';

const server = process.env.BOARDWIRE_SERVER ?? 'http://127.0.0.1:8080';

export default defineConfig({
  plugins: [vue()],
  define: { __VUE_OPTIONS_API__: false, __VUE_I18N_LEGACY_API__: false, __VUE_I18N_FULL_INSTALL__: false },
  // The largest chunk is CodeMirror, which loads on request.
  build: { assetsInlineLimit: 0, cssCodeSplit: false, chunkSizeWarningLimit: 600 },
  server: { proxy: { '/api': server, '/ws': { target: server, ws: true } } },
});
