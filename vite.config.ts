import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';

const inWeb = (path: string) => fileURLToPath(new URL(`web/${path}`, import.meta.url));

/** The parts of the published module that import others on demand. */
const MODULE_CHUNKS = /^(spindrift-ocean\.js|assets\/figure-)/;

const publishSchema: Plugin = {
  name: 'publish-schema',
  generateBundle() {
    const source = readFileSync(inWeb('generated/scene.schema.json'));
    this.emitFile({ type: 'asset', fileName: 'scene.schema.json', source });
  },
};

export default defineConfig({
  root: inWeb(''),
  base: './',
  publicDir: false,
  plugins: [publishSchema],
  worker: {
    format: 'es',
    // The importer's is published beside the module.
    rolldownOptions: {
      output: { entryFileNames: ({ name }) => (name === 'spindrift-import' ? '[name].js' : 'assets/[name]-[hash].js') },
    },
  },
  build: {
    outDir: '../dist',
    emptyOutDir: true,
    // A strict Content Security Policy refuses data: URLs.
    assetsInlineLimit: 0,
    modulePreload: {
      polyfill: false,
      // A user's bundler renames the module's chunks, and would not know of a list of their old names.
      resolveDependencies: (_, files, { hostId }) => (MODULE_CHUNKS.test(hostId) ? [] : files),
    },
    // In kB. The graph editor is one chunk of this order, which loads on first use.
    chunkSizeWarningLimit: 560,
    rolldownOptions: {
      input: {
        index: inWeb('index.html'),
        embed: inWeb('embed.html'),
        benchmark: inWeb('benchmark.html'),
        'spindrift-ocean': inWeb('index.ts'),
        host: inWeb('host/index.ts'),
        three: inWeb('three/index.ts'),
        page: inWeb('standalone/page.ts'),
        // For the command, so that the package has no dependencies.
        encoding: '@exodus/bytes/encoding-lite.js',
      },
      external: [/^three\//],
      // React's packages carry directives for servers and compilers, which mean nothing in this bundle.
      onLog(level, log, print) {
        if (log.code !== 'MODULE_LEVEL_DIRECTIVE') print(level, log);
      },
      // The pages then import the published module itself, which stays one file.
      preserveEntrySignatures: 'allow-extension',
      output: {
        entryFileNames: ({ name }) =>
          !['index', 'embed', 'benchmark'].includes(name) ? '[name].js' : 'assets/[name]-[hash].js',
        assetFileNames: ({ names: [name = ''] }) => {
          if (name.endsWith('.wasm')) return name.replace('_bg', '').replace('_', '-');
          return name.endsWith('.json') ? 'scenes/[name][extname]' : 'assets/[name]-[hash][extname]';
        },
      },
    },
  },
});
