import { createHash } from 'node:crypto';

export const FILE = { type: 'file', prompt: 'Send the receipt' };
export const CONFIRM = { type: 'confirm', prompt: 'Pay this?' };
export const CLAIM = {
  type: 'form',
  prompt: 'Expense claim',
  fields: [
    { id: 'amount', type: 'number', prompt: 'Amount' },
    { id: 'receipt', type: 'file', prompt: 'Receipt', validation: { accept: ['image/*', '.pdf'] } },
  ],
};

export const PDF = Buffer.from('%PDF-1.4\n1 0 obj<</Type/Catalog>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF\n');
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAAAAADhZOFXAAAADklEQVR4nGNogAIGyhgAgIQgAQ2AJGEAAAAASUVORK5CYII=',
  'base64',
);
export const PAGE = Buffer.from('<!doctype html><script>document.title = "ran"</script>');

export const sha256 = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');

/** Posts a file's bytes, and gives `{status, body}`. */
export async function postFile(url: string, name: string, body: unknown, headers = {}) {
  const response = await fetch(`${url}?${new URLSearchParams({ name })}`, {
    ...{ method: 'POST', body, duplex: 'half' },
    headers: { connection: 'close', ...headers },
  });
  return { status: response.status, body: await response.json() };
}

/** The file routes, as one key. */
export function filesOf({ url, agentKey }, key = agentKey) {
  const headers = { authorization: `Bearer ${key}`, connection: 'close' };
  const post = (name: string, body: unknown, more = {}) =>
    postFile(`${url}/api/files`, name, body, { ...headers, ...more });
  const get = ({ id }) => fetch(`${url}/api/files/${id}`, { headers });
  return {
    post,
    get,
    put: async (name: string, body: unknown) => (await post(name, body)).body,
    status: async (file) => (await get(file)).status,
    bytes: async (file) => Buffer.from(await (await get(file)).arrayBuffer()),
  };
}
