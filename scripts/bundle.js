// Bundles what runs in a browser: each src/**/NAME.entry.ts, .tsx or .css becomes dist/assets/NAME.js or .css.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const ASSETS = join(ROOT, 'dist/assets');
const ENTRY = /\.entry\.(tsx?|css)$/;

/** esbuild keeps all of zod for `import { z }`, with every translation, and only what is used for `import * as z`. */
const onlyUsedZod = {
  name: 'only-used-zod',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.tsx?$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace("import { z } from 'zod'", "import * as z from 'zod'"),
      loader: 'default',
    })),
};

const OPTIONS = {
  absWorkingDir: ROOT,
  bundle: true,
  minify: true,
  write: false,
  format: 'esm',
  target: 'es2022',
  logLevel: 'warning',
  plugins: [onlyUsedZod],
};

export async function bundle() {
  const elementStyles = await build({ ...OPTIONS, entryPoints: ['src/ui/element/element.css'] });
  const { outputFiles } = await build({
    ...OPTIONS,
    entryPoints: entryPoints(),
    outdir: ASSETS,
    define: {
      ELEMENT_STYLES: JSON.stringify(elementStyles.outputFiles[0].text),
      // zod's own settings, apart from a host page's. Otherwise it tries `new Function`, which a strict policy reports.
      'globalThis.__zod_globalConfig': '{"jitless":true}',
    },
  });
  mkdirSync(ASSETS, { recursive: true });
  for (const { path, contents } of outputFiles) {
    if (existsSync(path) && readFileSync(path).equals(contents)) continue;
    replace(`${path}.gz`, gzipSync(contents, { level: 9 }));
    replace(path, contents);
  }
}

function entryPoints() {
  return readdirSync(join(ROOT, 'src'), { recursive: true })
    .filter((path) => ENTRY.test(path))
    .map((path) => ({ in: join('src', path), out: basename(path).replace(ENTRY, '') }));
}

/** In one step, since a running server may be reading the file. */
function replace(path, contents) {
  const temporary = `${path}.${process.pid}.tmp`;
  writeFileSync(temporary, contents);
  renameSync(temporary, path);
}
