import fc from 'fast-check';
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { expect, test } from 'vitest';
import { Markdown } from '../../src/ui/markdown.js';

const draw = (text: string) => renderToString(h(Markdown, { text }));

test.each([
  ['**bold** and `code`', '<strong>bold</strong> and <code>code</code>'],
  ['3. three\n4. four', '<ol start="3"><li>three</li>'],
  ['<img src=x onerror=alert(1)>', '&lt;img src=x'],
  ['[run](javascript:alert(1))', '[run](javascript:alert(1))'],
  ['[here](/a/other)', '[here](/a/other)'],
  ['[site](https://example.com)', 'rel="noopener noreferrer nofollow">site</a>'],
  ['![chart](https://example.com/a.png)', '>Image: chart</a>'],
  ['[unseen]: https://example.com', '[unseen]: https://example.com'],
  ['<!-- unseen -->', '&lt;!-- unseen -->'],
  ['`if (admin\u202e)`', 'admin&lt;U+202E>'],
  ['```diff\n--- a comment\n+new\n```', '<span class="removed">--- a comment\n</span><span class="added">'],
  ['--- a/x\n+++ b/x\n@@ -1 +1 @@\n-old', '<span class="file">+++ b/x\n</span><span class="hunk">'],
])('%j', (text, html) => {
  expect(draw(text)).toContain(html);
  expect(draw(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toBe(draw(text));
});

test.each([
  ['quotes', `${'>'.repeat(50_000)} end`],
  ['lists', `${'- '.repeat(20_000)}end`],
  ['emphasis', `${'*a '.repeat(10_000)}end${' a*'.repeat(10_000)}`],
  ['brackets', `${'[a]('.repeat(20_000)}end`],
  ['images', `${'!['.repeat(10_000)}end${'](http://a)'.repeat(5000)}`],
  ['padded tables', `${`${'|a'.repeat(200)}\n${'|-'.repeat(200)}\n${'a\n'.repeat(200)}\n`.repeat(80)}end`],
  ['references', `[a]: https://example.com/${'x'.repeat(50_000)}\n\n${'[a] '.repeat(12_000)}end`],
])('%s past all reason lose no text, and stay in proportion', (_, text) => {
  const html = draw(text);
  expect(html).toContain('end');
  expect(html.length).toBeLessThan(text.length * 20);
});

test('no text gives an element or an address outside the safe set', () => {
  const piece = fc.constantFrom(
    ...['[', '](', ')', '![', '<', '>', '"', '`', '```', '*', '~~', '|', '-', '#', ' ', '\n', '&#106;', 'a'],
    ...['javascript:', 'data:', 'https://a.example', '<script>', '<img src=', '//'],
  );
  const safe =
    /^<\/?(div|p|a|em|strong|s|code|pre|span|ul|ol|li|blockquote|br|hr|table|thead|tbody|tr|th|td)$/;
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
      const html = draw(pieces.join(''));
      for (const [tag] of html.matchAll(/<\/?\w+/g)) expect(tag).toMatch(safe);
      for (const [, href] of html.matchAll(/ href="([^"]*)/g)) expect(href).toMatch(/^https:\/\//);
    }),
    { seed: 1, numRuns: 500 },
  );
});
