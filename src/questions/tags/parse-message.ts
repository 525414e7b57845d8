import type { InputRequest } from '../request.js';
import { TagParser, type TagParserOptions } from './parser.js';
import type { TagError } from './read-tag.js';

export interface ParsedMessage {
  visibleText: string;
  requests: InputRequest[];
  errors: TagError[];
}

/** Reads one whole message from an agent. */
export function parseMessage(text: string, options?: TagParserOptions): ParsedMessage {
  const parser = new TagParser(options);
  const message: ParsedMessage = { visibleText: '', requests: [], errors: [] };
  for (const event of [...parser.push(text), ...parser.end()]) {
    if (event.type === 'text') message.visibleText += event.text;
    else if (event.type === 'request') message.requests.push(event.request);
    else message.errors.push({ id: event.id, code: event.code, message: event.message });
  }
  return message;
}
