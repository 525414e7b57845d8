import { createRequire } from 'node:module';
import { dirname, extname, join } from 'node:path';
import { Router } from 'express';

const ASSET_NAME = /^[\w-]+\.(?:js|css)$/;

/** Serves the bundles at `/assets/NAME`. They hold nothing private, so any origin may load them. */
export function assetRoutes(): Router {
  // By the package's own name, since the source and the build lie at different depths.
  const root = join(dirname(createRequire(import.meta.url).resolve('askwire/package.json')), 'dist/assets');
  return Router().get('/assets/:name', (req, res, next) => {
    const { name } = req.params;
    if (!ASSET_NAME.test(name)) return next();
    const isZipped = req.acceptsEncodings('gzip') === 'gzip';
    const headers = {
      'Content-Type': `text/${extname(name) === '.js' ? 'javascript' : 'css'}; charset=utf-8`,
      'Cache-Control': 'no-cache',
      'Access-Control-Allow-Origin': '*',
      'Cross-Origin-Resource-Policy': 'cross-origin',
      Vary: 'Accept-Encoding',
      ...(isZipped && { 'Content-Encoding': 'gzip' }),
    };
    res.sendFile(isZipped ? `${name}.gz` : name, { root, headers, acceptRanges: false }, (error) => {
      if (error && !res.headersSent) next();
    });
  });
}
