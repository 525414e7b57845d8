import { realpath, stat } from 'node:fs/promises';
import { basename, isAbsolute, relative, resolve, sep } from 'node:path';
import type { Attachable } from '../mcp/tools.js';
import { AskwireError } from '../sdk/index.js';
import { readLocalFile } from '../sdk/local-file.js';

/** The one folder from which a model may attach files. No link leads out of it, and hidden files stay hidden. */
export async function attachableIn(given: string): Promise<Attachable> {
  const folder = await realpath(given).catch(() => null);
  if (!folder || !(await stat(folder)).isDirectory())
    throw new Error(`--attach-from: ${JSON.stringify(given)} is not a folder.`);
  return {
    folder,
    async read(path) {
      const real = await realpath(resolve(folder, path)).catch(() => null);
      const inside = real && relative(folder, real);
      if (real && inside && !isAbsolute(inside) && !inside.split(sep).some((part) => part.startsWith('.')))
        return readLocalFile(real, basename(path));
      // The same words for a file that is missing, so that nothing is learned of other folders.
      throw new AskwireError(
        'forbidden',
        `attach: ${JSON.stringify(path)} is not a file in ${folder}, or is hidden.`,
      );
    },
  };
}
