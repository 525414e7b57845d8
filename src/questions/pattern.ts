import { RE2JS } from 're2js';

// Patterns come from agents, so they run on RE2, whose time is linear in pattern size times text length.

const MAX_PATTERN_LENGTH = 1000;
const MAX_PROGRAM_SIZE = 2500;

function compile(pattern: string): RE2JS {
  return RE2JS.compile(RE2JS.translateRegExp(pattern));
}

/** Says why a pattern cannot be used, or returns null if it can. */
export function patternFault(pattern: string): string | null {
  const tooLarge = 'The pattern is too large. Shorten it, and bound lengths with minLength and maxLength.';
  if (pattern.length > MAX_PATTERN_LENGTH || repeatedSize(pattern) > MAX_PROGRAM_SIZE * 4) return tooLarge;
  try {
    return compile(pattern).programSize() > MAX_PROGRAM_SIZE ? tooLarge : null;
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    return `The pattern cannot be used (${cause}). Write it in RE2 syntax, which has no lookaround or backreferences.`;
  }
}

/** A cheap first bound, since merely compiling many large repeats takes long. */
function repeatedSize(pattern: string): number {
  let size = 0;
  for (const [, least, most] of pattern.matchAll(/\{(\d+)(?:,(\d*))?\}/g)) size += Number(most || least);
  return size;
}

export function matchesPattern(pattern: string, text: string): boolean {
  return compile(pattern).test(text);
}
