// What a `file` input accepts: media types such as `application/pdf` or `image/*`, and extensions such as `.pdf`.

const OFFICE = 'application/vnd.openxmlformats-officedocument';

/** A file's type is judged by its content, so an extension only stands for a type. */
// biome-ignore format: a row to each family
const TYPES = new Map(Object.entries({
  '.png': 'image/png', '.jpg': 'image/jpeg', '.jpeg': 'image/jpeg', '.gif': 'image/gif', '.webp': 'image/webp',
  '.heic': 'image/heic', '.heif': 'image/heif', '.tiff': 'image/tiff', '.tif': 'image/tiff', '.svg': 'image/svg+xml',
  '.txt': 'text/plain', '.log': 'text/plain', '.csv': 'text/csv', '.tsv': 'text/tab-separated-values',
  '.md': 'text/markdown', '.json': 'application/json', '.xml': 'application/xml', '.yaml': 'text/yaml', '.yml': 'text/yaml',
  '.pdf': 'application/pdf', '.zip': 'application/zip', '.doc': 'application/msword', '.xls': 'application/vnd.ms-excel',
  '.docx': `${OFFICE}.wordprocessingml.document`, '.xlsx': `${OFFICE}.spreadsheetml.sheet`,
  '.pptx': `${OFFICE}.presentationml.presentation`,
  '.odt': 'application/vnd.oasis.opendocument.text', '.ods': 'application/vnd.oasis.opendocument.spreadsheet',
  '.mp3': 'audio/mpeg', '.mp4': 'video/mp4', '.mov': 'video/quicktime',
}));

/** Types that people know by one extension. A phone's `.heic` may be any of the first three. */
const KIN = [
  ['image/heic', 'image/heif', 'image/heic-sequence'],
  ['image/png', 'image/apng'],
];

/** From a list, or from one text with commas, as HTML has it. A bare `pdf` is an extension. */
export function acceptedIn(written: string | string[] | null | undefined): string[] | undefined {
  const entries = [written ?? []].flat().flatMap((each) => each.toLowerCase().split(/[\s,]+/));
  const standard = entries.filter(Boolean).map((each) => {
    if (each === 'image/jpg') return 'image/jpeg';
    return each.replace(/^(?:\*\.)?(\w+)$/, '.$1');
  });
  return standard.length === 0 || standard.includes('*/*') ? undefined : [...new Set(standard)];
}

export function isKnownType(entry: string): boolean {
  return TYPES.has(entry) || /^[a-z]+\/(?:\*|[\w.+-]+)$/.test(entry);
}

export function accepts(accept: readonly string[], type: string): boolean {
  const kin = KIN.find((types) => types.includes(type)) ?? [type];
  return accept.some((each) =>
    each.endsWith('/*') ? type.startsWith(each.slice(0, -1)) : kin.includes(TYPES.get(each) ?? each),
  );
}

/** As people know it, such as `PDF`. Where it has no such name, the media type. */
export function shortNameOf(entry: string): string {
  const extension = TYPES.has(entry) ? entry : [...TYPES].find(([, type]) => type === entry)?.[0];
  return extension?.slice(1).toUpperCase() ?? entry;
}
