import type { Checkboxes, KnownBlock } from '@slack/types';
import { type Card, listedLine, translator } from '../../../src/channel/index.js';
import { buttonsOf, reviewButton } from './buttons.js';
import { INPUT_ACTION } from './inputs.js';
import { type Drawing, MAX_JSON, present, promptOf } from './message.js';
import { button, excerpt, fits, LIMITS, label, PART, plain, section, smallPrint } from './text.js';

const MOST_BLOCKS = 50;

/** A digest, with a box to tick for each question that can be approved among others. */
export function renderDigest(card: Card): Drawing {
  const t = translator(card);
  const id = card.copyId ?? '';
  const title = t.write([card.heading, card.title]);
  const ticked = [
    button('ticked:yes', t('digest.approveTicked'), id, { style: 'primary' }),
    button('ticked:no', t('digest.refuseTicked'), id, { style: 'danger' }),
  ];
  return {
    text: excerpt(title, PART),
    blocks: present(
      section(promptOf(title, PART)),
      ...runsOf(card.others).map((run, index) => ({ ...blockOf(run), block_id: `ticks:${index}` })),
      card.others.some(({ canTick }) => canTick) && {
        type: 'actions',
        block_id: 'buttons',
        elements: [...ticked, ...buttonsOf(card)],
      },
      card.link && { ...section(plain(card.link.lead, PART)), accessory: reviewButton(card.link) },
      card.instruction && smallPrint(plain(card.instruction, PART)),
    ),
  };
}

export function fitsAMessage(card: Card): boolean {
  const { blocks } = renderDigest(card);
  const isWhole = card.others.every((other) => fits(listedLine(other), LIMITS.section));
  return isWhole && blocks.length <= MOST_BLOCKS && JSON.stringify(blocks).length <= MAX_JSON;
}

/** A box's own label is short, and a question must never be cut to fit one. */
function fitsABox(question: Card): boolean {
  return Boolean(question.canTick) && fits(listedLine(question), LIMITS.option);
}

function linesOf(run: Card[]): string {
  return run.map((each) => listedLine(each)).join('\n');
}

/** Neighbours share a block if they fit their boxes, or if they have none. */
function goTogether(run: Card[]): boolean {
  if (run.every(fitsABox)) return run.length <= LIMITS.boxes;
  return !run.some(({ canTick }) => canTick) && fits(linesOf(run), LIMITS.section);
}

function runsOf(questions: Card[]): [Card, ...Card[]][] {
  const runs: [Card, ...Card[]][] = [];
  for (const question of questions) {
    const last = runs.at(-1);
    if (last && goTogether([...last, question])) last.push(question);
    else runs.push([question]);
  }
  return runs;
}

function blockOf(run: [Card, ...Card[]]): KnownBlock {
  const [first] = run;
  if (fitsABox(first)) return { type: 'actions', elements: [boxesOf(run, (each) => listedLine(each))] };
  const accessory = first.canTick && boxesOf(run, ({ code }) => `#${code}`);
  return { ...section(plain(linesOf(run), LIMITS.section)), ...(accessory && { accessory }) };
}

function boxesOf(questions: Card[], textOf: (question: Card) => string): Checkboxes {
  const options = questions.map((each) => ({
    text: label(textOf(each), LIMITS.option),
    value: each.copyId ?? '',
  }));
  return { type: 'checkboxes', action_id: INPUT_ACTION, options };
}
