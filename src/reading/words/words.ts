/**
 * One language's words, by the part that they play. Each entry is a list with commas between its phrases. Case, accents
 * and apostrophes make no difference, `(a|b|)` is a choice, and a closing `*` stands for any ending. Any entry may be left out.
 */
export interface Words {
  // Replies to a yes-or-no question. A phrase plays one part here: see tagging.ts and yes-no.ts.
  /** Looks like an answer in this language, and is none. It overrules other languages' words. */
  unclear?: string;
  /** Made of words that agree, but as a whole reply it may mock, wave the question away, or stop short of a yes. */
  seemsYes?: string;
  yes?: string;
  /** A yes only as a whole clause: before other words, "si" is "if". */
  yesAlone?: string;
  no?: string;
  /** Agreement with whatever was asked. */
  sure?: string;
  /** The same, and it can be said of something: "that is okay". */
  okay?: string;
  doIt?: string;
  refusal?: string;
  /** A no to a proposal. To any other question it may only ask for time. */
  notNow?: string;
  /** These say to let something happen or not, so they turn round when the question is whether to stop it. */
  allow?: string;
  reject?: string;
  right?: string;
  wrong?: string;
  /** A yes, or a way to say that nothing need be done. */
  good?: string;
  /** No answer alone, but it may stand beside a yes. */
  praise?: string;
  /** Like praise, but never enough, even where the question only asks to confirm. */
  aside?: string;
  /** No answer alone, but it may stand beside a no. */
  closing?: string;
  /** "I can": a yes if the question has its last word. */
  short?: string;
  pronoun?: string;
  /** What a statement can be about, but not what an order can: "everything". */
  subject?: string;
  the?: string;
  article?: string;
  preposition?: string;
  is?: string;
  /** Said of a plan, not of how things are. */
  wouldBe?: string;
  very?: string;
  forMe?: string;
  not?: string;
  now?: string;
  /** Before a verb, and before a noun. */
  order?: string;
  wish?: string;
  dont?: string;
  dontWish?: string;
  /** After a verb, in a language that puts them there. */
  orderAfter?: string;
  dontAfter?: string;
  /** Says nothing. */
  filler?: string;
  /** The yeses and noes above that are too short or too common elsewhere to be trusted from other people. */
  local?: string;
  /** With a please, these ask someone else for the answer. */
  answering?: string;
  /** Starts a new clause after a "no" that has no comma. */
  clauseStart?: string;
  /** "No problem" is not a no. */
  trouble?: string;

  // Manners.
  please?: string;
  thanks?: string;
  hello?: string;
  /** A phone's ready-made replies, and what people say about a message instead of answering it. */
  smallTalk?: string;
  /** May stand beside small talk. */
  aroundSmallTalk?: string;

  // Doubt, in any reply.
  negation?: string;
  /** A condition, an alternative or a dislike. */
  hedge?: string;
  /** A doubt that still leaves a value worth reading back. */
  softener?: string;
  unsure?: string;
  conjunction?: string;
  questionWord?: string;
  /** A question to the agent, even with no question mark: a whole reply, and the start of one. */
  bareQuestion?: string;
  asksAgent?: string;
  /** A question that proposes an answer. */
  proposal?: string;

  // The question's own words.
  /** What comes before its verb, or says that the verb comes last. */
  asking?: string;
  askingVerbLast?: string;
  asksToConfirm?: string;
  /** What may close a question without being part of what it asks. */
  tagQuestion?: string;
  /** Endings by which an order differs from the verb of the question. */
  endings?: string;
  /** Other ways to name the same action. */
  synonyms?: string;
  /** Said back with no yes, these may wave the question away: "drop it". */
  vagueVerb?: string;
  offer?: string;
  remedy?: string;
  stopping?: string;
  removing?: string;
  keeping?: string;
  asksTrouble?: string;
  asksDifference?: string;
  asksPreference?: string;
  asksQuestion?: string;
  namesTime?: string;
  asksPast?: string;

  // Around an option, a number or a date.
  /** Anywhere in a sentence, these say that an option in it is a choice and not a remark. */
  preferring?: string;
  choosing?: string;
  chosen?: string;
  wanting?: string;
  wanted?: string;
  setting?: string;
  approving?: string;

  // Options.
  option?: string;
  /** Too common to be short for a label. */
  namesNothing?: string;
  all?: string;
  /** What follows the yes in "yes to all". */
  toAll?: string;
  /** The verbs of "approve all" and "reject all", where `allow` and `reject` lack that form. */
  toApprove?: string;
  toRefuse?: string;
  /** Asks for the rest of a digest. */
  more?: string;
  both?: string;
  none?: string;
  except?: string;
  and?: string;

  // Numbers and dates. `a=b` gives a word's value, or its English.
  numbers?: string;
  /** The "and" of "five and twenty". */
  onesBeforeTens?: string;
  ordinals?: string;
  units?: string;
  /** Beside a number or a date, these make it another. */
  shiftsAmount?: string;
  shiftsDate?: string;
  /** The runtime knows months, weekdays and "tomorrow". These are what it does not know. */
  dates?: string;
  dateFiller?: string;
  /** With 0 for the day. */
  dayOfMonth?: string;
  /** Between SNOOZE and a length of time. */
  lasting?: string;
}
