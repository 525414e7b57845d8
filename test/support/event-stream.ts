import { createParser } from 'eventsource-parser';
import { onTestFinished } from 'vitest';

/** Follows `/api/events` until the test ends, collecting `{id, event, data}`. */
export async function openEvents(url: string, key: string, query = '', headers = {}) {
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  const response = await fetch(`${url}/api/events?${query}`, {
    headers: { authorization: `Bearer ${key}`, ...headers },
    signal: closing.signal,
  });
  const events = [];
  const parser = createParser({
    onEvent: ({ id, event, data }) => events.push({ id, event, data: JSON.parse(data) }),
  });
  const read = async () => {
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) parser.feed(text);
  };
  return {
    events,
    headers: response.headers,
    ended: read().catch(() => {}),
    names: () => events.map(({ event }) => event),
  };
}
