// A digest has no record of its own. It goes by the id of its oldest copy with a mark, which no question answers to.

const MARK = '.d';

export function digestIdOf(copyId: string): string {
  return copyId + MARK;
}

/** The id of a digest's oldest copy. Null for the id of anything else. */
export function firstCopyOf(id: string): string | null {
  return id.endsWith(MARK) ? id.slice(0, -MARK.length) : null;
}

export function isDigestId(id: string): boolean {
  return firstCopyOf(id) !== null;
}
