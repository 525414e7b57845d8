import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { translator } from '../../src/messages/index.js';
import { codeAt, codesIn } from '../../src/reading/codes.js';
import { asksForMore, readAll, readCodedLines } from '../../src/reading/several.js';

const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 300) };
const read = (reply: string) => readCodedLines(reply)?.map(({ codes, text }) => `${codes}=${text}`) ?? null;

describe('lines with codes', () => {
  test.each([
    ['D3 Z8 yes', ['D3,Z8=yes']],
    ['#d3, #z8 and k7: no', ['D3,Z8,K7=no']],
    ['Ｄ３、Ｚ８　はい', ['D3,Z8=はい']],
    ['D3 e Z8 sim', ['D3,Z8=sim']],
    ['D3 Z8 y', ['D3,Z8=y']],
    [
      'Hi,\r\n\r\nD3 yes\r\nZ8 - no: too much\r\nThanks!\r\n\r\nSent from my iPhone',
      ['D3=yes', 'Z8=no: too much'],
    ],
    ['D3\nZ8 yes', ['D3=', 'Z8=yes']],
    ['D3 K7 yes, Z8 no', ['D3,K7=yes', 'Z8=no']],
    ['D3 – Z8 yes', ['D3,Z8=']],
    ['D3 yes', null],
    ['yes D3 Z8', null],
    ['D3 yes but not Z8', null],
    ['D3 yes\nZ8 yes\nif Bob agrees', null],
    ['', null],
    ['D3 yes\n'.repeat(5000), null],
  ])('case %#', (reply, lines) => expect(read(reply)).toEqual(lines));

  const code = fc.nat(500).map(codeAt);
  const spelling = fc.constantFrom(
    (text: string) => text,
    (text: string) => text.toLowerCase(),
    (text: string) => `#${text}`,
  );
  const line = fc.record({
    codes: fc.array(code, { minLength: 1, maxLength: 4 }),
    text: fc.constantFrom('yes', 'no', 'nein', 'sí', 'はい', '12', 'no: too much', 'garden party'),
    spell: spelling,
    between: fc.constantFrom(' ', ', ', ',', ' and ', ' & ', '  '),
    beforeText: fc.constantFrom(' ', ': ', '\t'),
  });
  const lines = fc.array(line, { minLength: 2, maxLength: 6 });
  const write = ({ codes, text, spell, between, beforeText }) =>
    codes.map(spell).join(between) + beforeText + text;

  test('each code gets the answer of its own line, however it is spelled', () => {
    fc.assert(
      fc.property(lines, fc.constantFrom('\n', '\r\n', '\n\n', ' \n '), (all, gap) => {
        expect(read(all.map(write).join(gap))).toEqual(all.map(({ codes, text }) => `${codes}=${text}`));
      }),
      RUNS,
    );
  });

  test('a line of other words, wherever it stands, makes it no such reply', () => {
    const other = fc.constantFrom('except the last', 'wait', 'no', 'only if Bob agrees', '?');
    fc.assert(
      fc.property(lines, other, fc.nat(6), (all, words, at) => {
        expect(read(all.map(write).toSpliced(at, 0, words).join('\n'))).toBeNull();
      }),
      RUNS,
    );
  });

  test('no code is made up, whatever is written', () => {
    const soup = fc.array(fc.oneof(code, fc.constantFrom(' ', ' ', '\n', ',', '#', 'yes', '-', '5', 'and')));
    fc.assert(
      fc.property(
        fc.oneof(
          soup.map((parts) => parts.join('')),
          fc.string({ unit: 'binary' }),
        ),
        (reply) => {
          for (const { codes } of readCodedLines(reply) ?? [])
            for (const each of codes.flatMap(codesIn))
              expect(reply.normalize('NFKC').toUpperCase()).toContain(each);
        },
      ),
      RUNS,
    );
  });
});

describe('a yes or no for all', () => {
  test.each(['de', 'en', 'es', 'fr', 'ja', 'pt'])(
    'the words that a digest names in %s are read',
    (locale) => {
      const t = translator({ locale, timezone: 'UTC' });
      const [all, yes, no] = [t('word.ALL'), t('word.YES'), t('word.NO')];
      expect(asksForMore(t('word.MORE'))).toBe(true);
      expect(
        [
          [all, yes],
          [yes, all],
          [all, no],
        ].map((words) => readAll(t.write(words))),
      ).toEqual([true, true, false]);
      expect(
        [t('digest.allYes'), t('digest.allNo')].map((label) => readAll(label.replace(/[「」]/g, ''))),
      ).toEqual([true, false]);
    },
  );

  test.each([
    ['yes all', true],
    ['Yes to all, thanks!', true],
    ['approve all of them', true],
    ['*ALL YES*', true],
    ['reject all', false],
    ['alle genehmigen', true],
    ['aprobar todas', true],
    ['tout refuser', false],
    ['aprovar tudo', true],
    ['alles gut', null],
    ['tudo bem', null],
    ['all', null],
    ['yes', null],
    ['all good', null],
    ['not all', null],
    ['no, not all', null],
    ['all yes?', null],
    ['all yes no', null],
  ])('%s', (reply, value) => expect(readAll(reply)).toBe(value));

  test('any word more makes it no such reply', () => {
    const more = fc.oneof(
      fc.constantFrom('but', 'except', 'if', 'maybe', 'not', '3', '?', 'außer'),
      fc.nat(500).map(codeAt),
    );
    fc.assert(
      fc.property(
        fc.constantFrom(['all', 'yes'], ['no', 'all'], ['alle', 'ja']),
        more,
        fc.nat(2),
        (words, word, at) => {
          expect(readAll(words.toSpliced(at, 0, word).join(' '))).toBeNull();
        },
      ),
      RUNS,
    );
  });
});
