import { MODES, type Mode } from './modes.js';

// Phrases are matched in lower case, within one clause. Every gap is bounded, so time is linear.

const CHOOSE =
  '(?:choose|pick(?! up)|select|decide|approve|review|confirm|compare|vote|sign off|weigh in|have a say|make (?:the|each|every|all the) (?:final )?(?:call|choices?|decisions?))';
const CHOICES = '(?:options?|choices|alternatives|possibilities|candidates|shortlist)';
const ADVICE = '(?:suggestions?|recommendations?|ideas|advice|guidance|thoughts|tips|proposals|inspiration)';
const I_WANT =
  "(?:i|we)(?:'d|'ll| would| will)?(?: do not| really| also| still| just| do){0,2} (?:want|wanna|like|love|prefer|need|wish|rather|have|get)(?: not)?(?: to)?";
const GAP = "(?:[\\w'-]+ ){0,4}";

interface Signal {
  pattern: RegExp;
  means: Mode;
  /** What it means after "don't" and the like. */
  negated: Mode | null;
}

function signal(means: Mode, negated: Mode | null, phrases: string[]): Signal {
  return { pattern: new RegExp(`\\b(?:${phrases.join('|')})\\b`, 'g'), means, negated };
}

const SIGNALS = [
  signal('interactive', 'autonomous', [
    `let (?:me|us) (?:${CHOOSE}|see|look|check|know ${GAP}${CHOICES})|make (?:me|us) ${CHOOSE}`,
    `${I_WANT} (?:be the one to )?(?:${CHOOSE}|be (?:asked|consulted|involved))`,
    `${I_WANT} (?:see|hear|browse|explore|look at|go through) ${GAP}(?:${CHOICES}|first|before|each|every|all|what|them)`,
    `(?:i|we)(?:'ll| will| can|'m going to| am going to) ${CHOOSE}`,
    `for (?:me|us) to ${CHOOSE}`,
    `(?:can|could|may) (?:i|we) (?:${CHOOSE}|see)`,
    'show (?:me|us)',
    `(?:show|list|present|lay out|(?:give|send|bring|get|offer|tell) (?:me|us)|what are|what're|${I_WANT}) ${GAP}${CHOICES}`,
    `(?:what|which) (?:${CHOICES}|${GAP}available)`,
    '(?:choose|pick|select) from',
    '(?:ask|consult|involve) (?:me|us)|ask (?:first|before)',
    '(?:check|confirm|check in|check back) with (?:me|us)',
    `run ${GAP}(?:by|past) (?:me|us)`,
    '(?:walk|take) (?:me|us) through',
    '(?:my|our) (?:approval|sign-off|go-ahead|confirmation|call)|final say',
    'up to (?:me|us)',
  ]),
  signal('collaborative', 'autonomous', [
    'suggest|recommend|propose|advise|brainstorm',
    ADVICE,
    'help (?:me|us|[a-z]+ing|with)|(?:can|could|would) you help|(?:need|want|like|love|use|appreciate) (?:some |your |a little )?help',
    '(?:what|which) (?:\\w+ )?(?:do|would) you (?:think|do|choose|pick|go)',
    '(?:what|which|where|how) (?:\\w+ ){0,2}should (?:i|we)',
    "what(?:'s| is| would be) (?:a |the |some )?(?:best|good|fun|nice)",
    'your (?:opinion|input|take|view)',
    `work with (?:me|us)|(?:let's|can we|we can) ${GAP}together|let's (?:figure|work) (?:\\w+ )?out|guide (?:me|us)`,
  ]),
  signal('autonomous', 'interactive', [
    `you (?:can |should |just )?(?:choose|pick|decide)|(?:choose|pick|decide) ${GAP}(?:for (?:me|us)|yourself)`,
    'just (?:do|book|pick|choose|decide|handle|go|get|make|order|send)',
    'on your own|by yourself|autonomously|automatically',
    '(?:use|trust) your (?:own |best )?judge?ment',
  ]),
  signal('autonomous', null, [
    'up to you|your call|(?:i|we) trust you|surprise me|go ahead|(?:handle|take care of) (?:it|everything|the rest)',
    'whatever (?:you|works|is)',
  ]),
];

/** These hold their own negation, so they are read first and taken out of the clause. */
const IDIOMS: [RegExp, Mode | null][] = [
  [
    /\b(?:why (?:do )?not|(?:can|could|would|will) not you|do not (?:hesitate|forget|mind)|not only|no (?:more|less|fewer|later) than)\b/g,
    null,
  ],
  [
    /\b(?:not sure|unsure|no (?:idea|clue)|can not (?:decide|choose)|do not know (?:what|which|where|how))\b/g,
    'collaborative',
  ],
  [
    /\b(?:no (?:more )?questions|do not care|do not (?:ask|bother|interrupt)(?= me| us| questions| any| ?$)|no need to (?:ask|check|confirm))\b/g,
    'autonomous',
  ],
];

const NEGATION = /\b(?:not|no|never|nothing|without|stop|skip|spare me|rather than|instead of)\b/;
/** A negation counts only if it leads up to the phrase: "no need to show me", "do not just pick". */
const NEGATED =
  /\b(?:(?:not|never|stop|skip|spare me|rather than|instead of)(?: (?:ever|even|just|really|need|want|have|you|to|for|the|any|all|give|send|offer|make|me|us|your|more|looking|asking|interested|in|bother|with))*|(?:no|without)(?: (?:need|to|for|any|more|further|your))*) $/;
/** It also carries over "or": "do not suggest anything or show me options". */
const NEGATED_LIST = /\b(?:do not|never|no need to) (?:\w+ ){1,5}n?or $/;
const NEGATION_REACH = 60;
const EXCEPTION = /\b(?:without|until|unless|before)\b/;
const MY_SAY =
  /^\w+ (?:first |you |you've )?(?:ask|check|consult|confirm|show|tell|hear|run|(?:me|us|my|our|i|we)\b)/;
const CLAUSE_BREAK =
  /[;:!?\n()—–]|[.,](?!\d)| - |\b(?:but|and|so|then|because|however|though)\b|(?<!not )(?=\bjust\b)/;

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}';
const CONSTRAINT = new RegExp(
  [
    '[$€£¥₹] ?\\d',
    '\\d ?(?:[€£]|(?:k|usd|eur|gbp|dollars|euros|pounds|am|pm)\\b)',
    '\\d[ -](?:[a-z]+ )?(?:people|persons?|guests|attendees|adults|kids|children|employees|seats|nights?|days?|hours?)\\b',
    '\\b(?:for|budget(?: of| is)?|under|at most|at least|up to|than|max(?:imum)?) \\d',
    `\\b${MONTH}\\.? \\d|\\d(?:st|nd|rd|th)? (?:of )?${MONTH}\\b|\\d{4}-\\d\\d-\\d\\d|\\d:\\d\\d`,
    '\\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|dozen|[a-z]{3,5}(?:teen|ty)|hundred) (?:people|guests)\\b',
    '\\b(?:exactly|must (?:be|have|include|use)|has to be)\\b',
  ].join('|'),
);

/**
 * How much a user wants to be asked, judged from their own English words, or null where these give no signal.
 * Wanting to choose beats asking for suggestions, which beats exact constraints.
 */
export function inferMode(userMessage: string): Mode | null {
  const text = plainWords(userMessage);
  const clauses = text.split(CLAUSE_BREAK).filter((clause) => /[a-z]{3}/.test(clause));
  const found = new Set(clauses.flatMap(modesOfClause));
  if (CONSTRAINT.test(text)) found.add('autonomous');
  return MODES.findLast((mode) => found.has(mode)) ?? null;
}

/** Leaves out code and quotations, which are not the user's wishes, and spells out contractions of "not". */
function plainWords(message: string): string {
  return message
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[‘’ʼ]/g, "'")
    .replace(/```[^`]*```|`[^`\n]*`|(?<=\S[^\S\n])["“][^"“”\n]*["”]/g, ' ')
    .replace(/[*_\p{Cf}]/gu, '')
    .replace(/\b(?:can'?t|cannot)\b/g, 'can not')
    .replace(/\bwon't\b/g, 'will not')
    .replace(/\b(do|does|did|is|are|would|could|should|need)n'?t\b/g, '$1 not')
    .replace(/[^\S\n]+/g, ' ');
}

function modesOfClause(written: string): (Mode | null)[] {
  if (forbidsActingAlone(written)) return ['interactive'];
  const modes: (Mode | null)[] = [];
  let clause = written;
  for (const [idiom, mode] of IDIOMS) {
    const without = clause.replace(idiom, mode === 'autonomous' ? 'not' : '');
    if (without !== clause) modes.push(mode);
    clause = without;
  }
  if (/\bwithout (?:asking|checking|consulting|bothering)\b/.test(clause)) modes.push('autonomous');
  for (const { pattern, means, negated } of SIGNALS) {
    for (const { index, 0: phrase } of clause.matchAll(pattern)) {
      const lead = clause.slice(Math.max(0, index - NEGATION_REACH), index);
      const isNegated = NEGATED.test(lead) || NEGATED_LIST.test(lead) || NEGATION.test(phrase);
      modes.push(isNegated ? negated : means);
    }
  }
  return modes;
}

/** "Don't book anything without asking me": two negatives that ask for a say. */
function forbidsActingAlone(clause: string): boolean {
  const at = clause.search(EXCEPTION);
  if (at < 0) return false;
  const action = clause.slice(0, at);
  if (/\b(?:ask|bother|check|consult|interrupt|wait)\b/.test(action)) return false;
  return NEGATION.test(action) && MY_SAY.test(clause.slice(at));
}
