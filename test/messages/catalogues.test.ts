import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { IntlMessageFormat } from 'intl-messageformat';
import { describe, expect, test } from 'vitest';
import { keywordOf } from '../../channels/sms/not-answers.js';
import { en } from '../../src/messages/catalogues/en.js';
import { CATALOGUES } from '../../src/messages/catalogues/index.js';
import { translator } from '../../src/messages/index.js';
import { commandWordOf, isWord, readCommand } from '../../src/reading/commands.js';
import { instructionFor } from '../../src/reading/instruction.js';
import { readReply } from '../../src/reading/read-reply.js';
import { ROOT } from '../support/cli.js';

/** Texts that are rightly spelled as in English. */
const SAME_AS_ENGLISH = {
  de: ['inbox.agent'],
  es: ['word.NO', 'value.no'],
  fr: ['inbox.agent', 'inbox.questions', 'several.count', 'slack.questionTitle'],
};
/** What Twilio takes as an opt-out, and the words that carriers and its own lists add in other languages. */
const OPT_OUT =
  /^(stopp?|stopall|unsubscribe|cancel(ar)?|ende?|quit|revoke|optout|arr[eê]t|alto|baja|parar?|pare|sair|停止)$/i;
const [LITERAL, POUND] = [0, 7];

const keys = Object.keys(en);
const words = keys.filter((key) => key.startsWith('word.')).map((key) => key.slice('word.'.length));
const parse = (text) => new IntlMessageFormat(text, 'en', undefined, { ignoreTag: true }).getAst();
const partsOf = (ast) =>
  ast.flatMap((part) => [part, ...Object.values(part.options ?? {}).flatMap(({ value }) => partsOf(value))]);
const wordingOf = (text) =>
  partsOf(parse(text)).flatMap(({ type, value }) => (type === LITERAL ? value : []));

/** Every way through the selects and plurals, as the branch that each argument takes. */
function pathsThrough(...asts) {
  const branches = {};
  for (const { value, options } of partsOf(asts.flat()))
    if (options) branches[value] = [...new Set([...(branches[value] ?? []), ...Object.keys(options)])];
  return Object.entries(branches).reduce(
    (paths, [name, each]) => paths.flatMap((path) => each.map((branch) => ({ ...path, [name]: branch }))),
    [{}],
  );
}

/** The values and the words to reply that one path shows. */
function shownBy(ast, path, counted?) {
  const names = ast.flatMap(({ type, value, options }) => {
    if (options) return shownBy((options[path[value]] ?? options.other).value, path, value);
    return type === LITERAL ? [] : type === POUND ? counted : value;
  });
  return [...new Set(names)].sort();
}

/** Which plural forms there are depends on the language, so only selects count. */
function selectsOf(ast) {
  const selects = partsOf(ast).filter(({ options, pluralType }) => options && !pluralType);
  const branches = selects.flatMap(({ value, options }) =>
    Object.keys(options).map((each) => `${value}=${each}`),
  );
  return [...new Set(branches)].sort();
}

test('the source uses every key', () => {
  const source = ['src', 'channels']
    .flatMap((folder) =>
      readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(ROOT, folder, name)),
    )
    .filter((path) => /\.tsx?$/.test(path) && !path.includes('catalogues'))
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n');
  const isUsed = (key) => {
    const [group, name] = key.split('.');
    if (group === 'word')
      return source.includes(`'${name}'`) || Object.values(en).join().includes(`{${name}}`);
    const isBuilt = source.includes(`\`${group}.\${`) && source.includes(`'${name}'`);
    return isBuilt || [`'${key}'`, `"${key}"`, `catalogue.${key}`].some((each) => source.includes(each));
  };
  expect(keys.filter((key) => !isUsed(key))).toEqual([]);
});

describe.each(Object.entries(CATALOGUES))('%s', (locale, catalogue) => {
  const t = translator({ locale, timezone: 'UTC' });
  const say = (word) => catalogue[`word.${word}`];
  const read = (field, text) =>
    readReply({ prompt: 'P', ...field }, text, { locale, timezone: 'UTC', now: 0 });

  test('has every key, and no other', () => {
    expect(Object.keys(catalogue).sort()).toEqual(keys.toSorted());
  });

  test('has the same branches as English, and shows the same values and words to reply in each', () => {
    for (const key of keys) {
      const [own, english] = [parse(catalogue[key]), parse(en[key])];
      expect(selectsOf(own), key).toEqual(selectsOf(english));
      for (const path of pathsThrough(own, english))
        expect(shownBy(own, path), `${key} ${JSON.stringify(path)}`).toEqual(shownBy(english, path));
    }
  });

  test('leaves no brace to be shown, and spells out no word to reply', () => {
    const spelled = new RegExp(
      `(?<!\\p{L})(${
        words
          .map(say)
          .filter((word) => word !== word.toLowerCase())
          .join('|') || '$^'
      })(?!\\p{L})`,
      'u',
    );
    // The YES of `sms.optedIn` is the carriers' word.
    const sentences = keys.filter((key) => !key.startsWith('word.') && key !== 'sms.optedIn');
    const isFaulty = (text) => /[{}]/.test(text) || spelled.test(text);
    expect(sentences.filter((key) => wordingOf(catalogue[key]).some(isFaulty))).toEqual([]);
  });

  test.skipIf(locale === 'en')('leaves nothing in English', () => {
    const isEnglish = (key) => {
      const english = wordingOf(en[key]);
      const hasPhrase = wordingOf(catalogue[key]).some(
        (text) =>
          /\p{L}{2} \p{L}{3}/u.test(text) && !/Slack|Telegram|Teams/.test(text) && english.includes(text),
      );
      return hasPhrase || (catalogue[key] === en[key] && /\p{L}/u.test(english.join()));
    };
    expect(keys.filter(isEnglish).sort()).toEqual((SAME_AS_ENGLISH[locale] ?? []).toSorted());
  });

  test('has words to reply that differ, that the reader takes, and that no carrier acts on', () => {
    expect(new Set(words.map(say)).size).toBe(words.length);
    for (const word of words) {
      expect(isWord(say(word), word, locale), word).toBe(true);
      expect(keywordOf(say(word)), word).toBeNull();
      expect(say(word)).not.toMatch(OPT_OUT);
    }
    const list = {
      type: 'multiselect',
      options: ['x', 'y'].map((value) => ({ value, label: value })),
      validation: { required: false },
    };
    const optional = { type: 'text', defaultValue: 'x', validation: { required: false } };
    for (const word of [say, String]) {
      expect(read({ type: 'confirm' }, word('YES'))).toEqual({ kind: 'value', value: true });
      expect(read({ type: 'confirm' }, word('NO'))).toEqual({ kind: 'value', value: false });
      expect(read({ type: 'confirm' }, `${word('NO')}: budget frozen`)).toEqual({
        kind: 'value',
        value: false,
        comment: 'budget frozen',
      });
      expect(read(list, word('ALL'))).toEqual({ kind: 'value', value: ['x', 'y'] });
      expect(read(list, word('NONE'))).toEqual({ kind: 'value', value: [] });
      expect(read(optional, word('SKIP'))).toEqual({ kind: 'value', value: null });
      expect(read(optional, word('DEFAULT'))).toEqual({ kind: 'value', value: 'x' });
      expect(read(optional, word('DISMISS'))).toEqual({ kind: 'dismiss' });
      expect(commandWordOf(word('BACK'), locale)).toBe('BACK');
    }
  });

  test('gives only commands that the reader takes as they are written', () => {
    const all = Object.values(catalogue).join('\n');
    const written = (pattern) =>
      all.match(pattern).map((text) => text.replace(/\{(\w+)\}/g, (_, word) => say(word)));
    for (const text of written(/\{SNOOZE\} \d+ ?\p{L}+/gu))
      expect(readCommand(text, locale)?.kind, text).toBe('snooze');
    for (const text of written(
      /\{(DISMISS|SKIP)\} ?\{THIS_QUESTION\}|\{THIS_QUESTION\} ?\{(DISMISS|SKIP)\}/g,
    ))
      expect(commandWordOf(text, locale), text).toBe(text.includes(say('SKIP')) ? 'SKIP' : 'DISMISS');
  });

  test.each([
    { type: 'multiselect', options: ['x', 'y', 'z'].map((value) => ({ value, label: value })) },
    { type: 'number', validation: { min: 0.5, max: 2.5, step: 0.5 } },
    { type: 'slider', validation: { min: 1000, max: 5000 } },
    { type: 'date', validation: { min: '2031-02-03' } },
  ])('gives an example for a $type that the reader takes', (field) => {
    const instruction = instructionFor({ prompt: 'P', ...field });
    expect(t.write(instruction)).toContain(instruction.values.example);
    expect(read(field, instruction.values.example).kind).toBe('value');
  });
});
