import { gzipSync, zipSync, zlibSync } from 'fflate';

const ACCENT = [0x3b, 0x55, 0xd9];
const WHITE = [0xff, 0xff, 0xff];
/** A question mark, in the middle of an icon of 16 by 16 squares. */
const MARK = [' #### ', '##  ##', '    ##', '   ## ', '  ##  ', '  ##  ', '      ', '  ##  '];

export interface AppOptions {
  appId: string;
  name: string;
  publicUrl: string;
  version: string;
}

/** The zip that Teams takes as an app: a manifest and two icons. It holds no secret. */
export function appPackage({ appId, name, publicUrl, version }: AppOptions): Uint8Array {
  const manifest = {
    manifestVersion: '1.17',
    version,
    id: appId,
    name: { short: name },
    description: {
      short: 'Puts questions from AI agents to you.',
      full: 'An AI agent asks, you answer on a card or by typing, and the agent goes on with its work.',
    },
    developer: { name, websiteUrl: publicUrl, privacyUrl: publicUrl, termsOfUseUrl: publicUrl },
    icons: { color: 'color.png', outline: 'outline.png' },
    accentColor: `#${Buffer.from(ACCENT).toString('hex')}`,
    bots: [
      {
        botId: appId,
        scopes: ['personal', 'team', 'groupChat'],
        supportsFiles: false,
        isNotificationOnly: false,
      },
    ],
    validDomains: [new URL(publicUrl).host],
  };
  return zipSync({
    'manifest.json': Buffer.from(JSON.stringify(manifest, null, 2)),
    'color.png': icon(192, [...ACCENT, 0xff]),
    'outline.png': icon(32, [...WHITE, 0]),
  });
}

/** A PNG of the mark in white. */
function icon(size: number, background: number[]): Buffer {
  const squares = Array.from({ length: size }, (_, at) => Math.floor((at * 16) / size));
  const rows = squares.flatMap((y) => [
    0,
    ...squares.flatMap((x) => (MARK[y - 4]?.[x - 5] === '#' ? [...WHITE, 0xff] : background)),
  ]);
  const word = (value: number): Buffer => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type: string, ...data: Uint8Array[]): Buffer => {
    const body = Buffer.concat([Buffer.from(type), ...data]);
    // A gzip ends with the checksum that PNG needs, and Node has `crc32` only from 20.15.
    return Buffer.concat([word(body.length - type.length), body, gzipSync(body).slice(-8, -4).reverse()]);
  };
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    // Eight bits each of red, green, blue and alpha.
    chunk('IHDR', word(size), word(size), Uint8Array.of(8, 6, 0, 0, 0)),
    chunk('IDAT', zlibSync(Uint8Array.from(rows))),
    chunk('IEND'),
  ]);
}
