// Everything that a person who answers is told, as ICU messages. Double an apostrophe that touches a brace.
// `{YES}` and its like are the `word.` entries below.
// Every other catalogue must have every key: see docs/guides/languages.md.
export const en = {
  /** What stands between two sentences. */
  space: ' ',

  // The words that a person is told to reply.
  'word.YES': 'YES',
  'word.NO': 'NO',
  'word.DISMISS': 'DISMISS',
  'word.SNOOZE': 'SNOOZE',
  'word.SKIP': 'SKIP',
  'word.DEFAULT': 'DEFAULT',
  'word.ALWAYS': 'ALWAYS',
  'word.HAND_OVER': 'HAND OVER',
  'word.BACK': 'BACK',
  'word.CHANGE': 'CHANGE',
  'word.NONE': 'NONE',
  'word.ALL': 'ALL',
  'word.WHOLE': 'WHOLE',
  /** Before or after {DISMISS} or {SKIP}, where an option has the same name. */
  'word.THIS_QUESTION': 'THIS QUESTION',

  // Values, as they are shown.
  'value.yes': 'Yes',
  'value.no': 'No',
  'value.skipped': '(skipped)',
  'value.none': '(none)',

  // Why a value is refused. These never repeat the value, which may be a secret.
  'check.required': 'An answer is required.',
  'check.yesOrNo': 'Answer yes or no (true or false).',
  'check.oneOption': 'Choose one of the options.',
  'check.list': 'Give a list of options.',
  'check.onlyOptions': 'Choose only from the options.',
  'check.tooFew': 'Choose at least {count}.',
  'check.tooMany': 'Choose at most {count}.',
  'check.text': 'Give the answer as text.',
  'check.tooShort': 'Use at least {count} characters.',
  'check.tooLong': 'Use at most {count} characters.',
  'check.pattern': 'The answer must match the pattern {pattern}',
  'check.number': 'Give a number.',
  'check.hugeNumber': 'That number is too large to be kept exactly.',
  'check.tooSmall': 'The number must be at least {min}.',
  'check.tooLarge': 'The number must be at most {max}.',
  'check.wholeNumber': 'Give a whole number.',
  'check.step': 'Go in steps of {step} from {base}.',
  'check.date': 'Give a date that exists, as YYYY-MM-DD.',
  'check.tooEarly': 'The date must be {min} or later.',
  'check.tooLate': 'The date must be {max} or earlier.',
  'check.eq': '"{field}" must be the same as "{other}".',
  'check.ne': '"{field}" must be different from "{other}".',
  'check.lt': '"{field}" must be less than "{other}".',
  'check.lte': '"{field}" must be no more than "{other}".',
  'check.gt': '"{field}" must be more than "{other}".',
  'check.gte': '"{field}" must be no less than "{other}".',

  // What to reply, and why a typed reply was not read.
  'reply.secret': 'Type this on the answer page, never in a reply.',
  'reply.yesOrNo': 'Reply {YES} or {NO}.',
  'reply.oneOf': 'Reply {replies}.',
  'reply.option':
    '{keys, select, letters {Reply with one letter{hasExample, select, yes {, such as {example}} other {}}.} other {Reply with one number{hasExample, select, yes {, such as {example}} other {}}.}}',
  'reply.optionsByNumber':
    '{count, select, one {Reply with one number{orNone, select, yes { (or {NONE})} other {}}{hasExample, select, yes {, such as {example}} other {}}.} exactly {Reply with {min} numbers{orNone, select, yes { (or {NONE})} other {}}{hasExample, select, yes {, such as {example}} other {}}.} between {Reply with {min} to {max} numbers{orNone, select, yes { (or {NONE})} other {}}{hasExample, select, yes {, such as {example}} other {}}.} other {Reply with {min, plural, =1 {one} other {#}} or more numbers{orNone, select, yes { (or {NONE})} other {}}{hasExample, select, yes {, such as {example}} other {}}.}}',
  'reply.optionsByLetter':
    '{count, select, one {Reply with one letter{orNone, select, yes { (or {NONE})} other {}}{hasExample, select, yes {, such as {example}} other {}}.} exactly {Reply with {min} letters{orNone, select, yes { (or {NONE})} other {}}{hasExample, select, yes {, such as {example}} other {}}.} between {Reply with {min} to {max} letters{orNone, select, yes { (or {NONE})} other {}}{hasExample, select, yes {, such as {example}} other {}}.} other {Reply with {min, plural, =1 {one} other {#}} or more letters{orNone, select, yes { (or {NONE})} other {}}{hasExample, select, yes {, such as {example}} other {}}.}}',
  'reply.number':
    '{range, select, both {Reply with a number from {min} to {max}{hasExample, select, yes {, such as {example}} other {}}.} min {Reply with a number of at least {min}{hasExample, select, yes {, such as {example}} other {}}.} max {Reply with a number of at most {max}{hasExample, select, yes {, such as {example}} other {}}.} other {Reply with a number{hasExample, select, yes {, such as {example}} other {}}.}}',
  'reply.wholeNumber':
    '{range, select, both {Reply with a whole number from {min} to {max}{hasExample, select, yes {, such as {example}} other {}}.} min {Reply with a whole number of at least {min}{hasExample, select, yes {, such as {example}} other {}}.} max {Reply with a whole number of at most {max}{hasExample, select, yes {, such as {example}} other {}}.} other {Reply with a whole number{hasExample, select, yes {, such as {example}} other {}}.}}',
  'reply.numberInSteps':
    '{range, select, both {Reply with a number from {min} to {max} in steps of {step}{hasExample, select, yes {, such as {example}} other {}}.} min {Reply with a number of at least {min} in steps of {step}{hasExample, select, yes {, such as {example}} other {}}.} max {Reply with a number of at most {max} in steps of {step}{hasExample, select, yes {, such as {example}} other {}}.} other {Reply with a number in steps of {step}{hasExample, select, yes {, such as {example}} other {}}.}}',
  'reply.date':
    '{range, select, both {Reply with a date from {min} to {max}{hasExample, select, yes {, such as {example}} other {}}.} min {Reply with a date on or after {min}{hasExample, select, yes {, such as {example}} other {}}.} max {Reply with a date on or before {max}{hasExample, select, yes {, such as {example}} other {}}.} other {Reply with a date{hasExample, select, yes {, such as {example}} other {}}.}}',
  'reply.text':
    '{range, select, both {Reply with your answer (from {min} to {max} characters){hasExample, select, yes {, such as {example}} other {}}.} min {Reply with your answer (at least {min} characters){hasExample, select, yes {, such as {example}} other {}}.} max {Reply with your answer (up to {max} characters){hasExample, select, yes {, such as {example}} other {}}.} other {Reply with your answer{hasExample, select, yes {, such as {example}} other {}}.}}',
  'reply.textOrKey':
    '{range, select, both {Reply with {keys, select, letters {a letter} other {a number}}, or your own answer (from {min} to {max} characters){hasExample, select, yes {, such as {example}} other {}}.} min {Reply with {keys, select, letters {a letter} other {a number}}, or your own answer (at least {min} characters){hasExample, select, yes {, such as {example}} other {}}.} max {Reply with {keys, select, letters {a letter} other {a number}}, or your own answer (up to {max} characters){hasExample, select, yes {, such as {example}} other {}}.} other {Reply with {keys, select, letters {a letter} other {a number}}, or your own answer{hasExample, select, yes {, such as {example}} other {}}.}}',
  'reply.oneLine': 'Reply with just the answer, on one line.',
  'reply.inQuotes': 'To give that as your answer, put it in "quotes".',
  'reply.yesOrNoAlone': 'Reply {YES} or {NO} alone, or {NO}: and your reason.',
  'reply.eitherButton': 'Reply {key1} for "{label1}" or {key2} for "{label2}".',
  'reply.whichOption':
    '{count, plural, =2 {Reply {key1} for "{label1}", or {key2} for "{label2}".} =3 {Reply {key1} for "{label1}", or {key2} for "{label2}", or {key3} for "{label3}".} other {Reply {key1} for "{label1}", or {key2} for "{label2}", or {key3} for "{label3}", or {key4} for "{label4}".}}',
  'reply.optionOrCommand':
    '{command, select, DISMISS {Reply {key} for that, or {DISMISS} {THIS_QUESTION}.} SKIP {Reply {key} for that, or {SKIP} {THIS_QUESTION}.} SNOOZE {Reply {key} for that, or {SNOOZE} 1h.} other {Reply {key} for that, or another option.}}',
  'reply.numberAndLabel': 'Reply with the number and then its label, such as {number} ({label}).',
  'reply.review': 'Reply {YES} to send this, or {CHANGE} and a number, such as {CHANGE} 1.',
  'reply.whichField':
    'Which one should change? Reply {CHANGE} and a number from 1 to {count}, such as {CHANGE} 1.',
  'reply.lines':
    '{example, select, given {Reply with one "field: value" a line, such as "{name}: {value}".} blank {Reply with one "field: value" a line, such as "{name}: your answer".} other {Reply with one "field: value" a line.}}',
  'reply.sendTheRest': 'Or reply {YES} to send the rest as it is.',
  'reAsk.snoozeLength': 'Say how long to snooze, such as {SNOOZE} 2h or {SNOOZE} 3 days.',
  'reAsk.notDismissable': 'This question cannot be dismissed.',
  'reAsk.notSkippable': 'This cannot be skipped.',
  'reAsk.noDefault': 'There is no default.',
  'reAsk.secret': 'A secret is never read from a message.',
  'reAsk.moreThanAnswer': 'That reply is too long to be just the answer.',
  'reAsk.notJustAnswer': 'That is not just the answer, so nothing was recorded.',
  'reAsk.empty': 'The reply was empty.',
  'reAsk.reaction': 'A reaction is not an answer.',
  'reAsk.lines': 'That has more than one line.',
  'reAsk.question': 'That reads as a question, so nothing was recorded.',
  'reAsk.doubt': 'That may hold a condition or a doubt, so nothing was recorded.',
  'reAsk.whichButton': 'That does not say which of the two you mean.',
  'reAsk.eitherWay': 'That could mean either yes or no here.',
  'reAsk.yesWithNote': 'A yes with a note may be a condition, so nothing was recorded.',
  'reAsk.notYesOrNo': 'That is not a plain yes or no.',
  'reAsk.greeting': 'That may be a greeting or a sign-off, so nothing was recorded.',
  'reAsk.notAnOption': 'That is not one of the options.',
  'reAsk.severalOptions': 'That fits more than one option.',
  'reAsk.alsoAnOption': 'That could also mean one of the options.',
  'reAsk.severalLists': 'That list can be read in more than one way.',
  'reAsk.notAllOptions': 'Not all of that is on the list of options.',
  'reAsk.severalPoints': 'That fits more than one point on the scale.',
  'reAsk.plus': 'A plus could mean that much more.',
  'reAsk.digits': 'That number has too many digits to be kept exactly.',
  'reAsk.scale': 'Give just the digits, in the unit asked for.',
  'reAsk.thousands': 'That could be thousands or decimals.',
  'reAsk.notOneNumber': 'That is not one number.',
  'reAsk.notOneDate': 'That is not one whole date.',
  'reAsk.noSuchDate': 'There is no such date. Check the day, the month and the year.',
  'reAsk.firstField': 'This is the first field.',
  'reAsk.reasonInForm': 'A form has no place for a reason.',
  'reAsk.tooLong': 'That reply is too long.',
  'reAsk.sendOrChange': 'That could mean to send the form or to change that field.',
  'reAsk.notSent': 'Nothing has been sent yet.',
  'reAsk.nothingFilledIn': 'No field was filled in.',
  'reAsk.missing': 'Missing.',
  'reAsk.alreadySet': 'This is already set, and cannot be changed.',
  'reAsk.command': 'That is a command.',
  'reAsk.twoAnswers': 'This has two different answers. Give one.',
  'reAsk.doesNotApply': 'This does not apply, given the other answers.',
  'reAsk.strayLine': 'A line names no field.',
  'reAsk.mayBeOption': 'That could mean the option "{label}".',
  'reAsk.pattern': 'The answer must match the pattern {pattern} .',
  'reAsk.unit': 'The question does not ask for "{unit}".',
  'reAsk.weekday': 'The weekday does not fit the date: that day is {date}.',
  'reAsk.severalDates': 'That could be {dates}.',
  'reAsk.tooManyLines': 'That reply has over {count} lines.',
  'reAsk.namesNoField': '"{line}" names no field.',
  'reAsk.ofField': '{name}: {problem}',

  // How a question ended.
  'ending.open': 'Still open',
  'ending.place':
    '{channel, select, slack {in Slack} telegram {in Telegram} teams {in Teams} sms {by SMS} voice {by phone} email {by email} web {on the web} terminal {in the terminal} api {through the API} other {by {name}}}',
  'ending.answered': 'Answered {place}',
  'ending.answeredBy': 'Answered by {by} {place}',
  'ending.answeredFrom': 'Answered {place} from {address}',
  'ending.approved': 'Approved by {names}',
  'ending.timeout': 'Timed out with no answer',
  'ending.timeoutValue': 'Timed out, so the preset answer was used',
  'ending.mode': 'Decided by the agent',
  'ending.known': 'Already known',
  'ending.dismissed': 'Dismissed',
  'ending.dismissedBy': 'Dismissed by {by}',
  'ending.withdrawn': 'Withdrawn',
  'ending.undeliverable': 'Expired, as nobody could be reached',
  'closure.settled': '{ending}.',
  'closure.answered': '{ending}:{type, select, form {\n} other { }}{value}',
  'closure.reassigned': 'This question was passed to someone else.',
  'closure.dismissed': 'You dismissed this question. Others can still answer it.',
  'votes.count': '{count} of {quorum} approvals{count, plural, =0 {} other { ({names})}}',
  'votes.counted': 'Your approval is counted: {votes}.',

  // What to know before answering. `bounds` is which of `min` and `max` there are: both, exact, min or max.
  'hint.examples': 'For example: {examples}',
  'hint.chooseAny': 'Choose all that apply.',
  'hint.choose':
    '{bounds, select, exact {Choose exactly {min}.} min {Choose at least {min}.} max {Choose at most {max}.} other {Choose from {min} to {max}.}}',
  'hint.number':
    '{bounds, select, exact {Exactly {min}.} min {At least {min}.} max {At most {max}.} other {From {min} to {max}.}}',
  'hint.step': 'In steps of {step}.',
  'hint.date': '{bounds, select, min {From {min}.} max {Up to {max}.} other {From {min} up to {max}.}}',
  'hint.length':
    '{bounds, select, exact {Exactly {min} characters.} min {At least {min} characters.} max {At most {max} characters.} other {From {min} to {max} characters.}}',

  // Questions, reminders and receipts.
  'heading.full':
    '{occasion, select, reminder {Reminder: {agent} asks} escalation {Escalated: {agent} asks} changed {Changed: {agent} asks} again {{agent} still needs your answer} past {{agent} asked} other {{agent} asks}}',
  'heading.anAgent': 'An agent',
  'heading.urgent': 'Urgent:',
  'heading.reminder': 'Reminder:',
  'heading.escalation': 'Escalated:',
  'card.votes': 'So far: {votes}.',
  'card.deadline': 'Answer by {moment}.',
  'card.needsCode': 'Start your reply with {code}.',
  'card.mayDismiss': 'If this is not for you, reply {DISMISS}.',
  'card.note': 'Note: {comment}',
  'closure.dismissedHere': 'Dismissed in this channel. Others can still answer it.',
  'field.isRecommended': 'recommended',
  'field.isDefault': 'default',
  'field.recommended': 'Recommended: {labels}',
  'field.default': 'Default: {value}',
  'field.scale': 'Scale: {points}',
  'field.orDefault': 'Or {DEFAULT} for {value}.',
  'field.orSkip': 'Or {SKIP} to leave it empty.',
  'field.orSkipQuestion': 'Or {SKIP} {THIS_QUESTION} to leave it empty.',
  'field.orBack': 'Or {BACK}.',
  'field.keyword':
    'Use the {keys, select, letter {letter} other {number}}: the word "{word}" alone {keyword, select, stop {opts you out of all texts} other {goes to your carrier}}.',
  'form.step': '{position} of {total}: {prompt}',
  'form.problem': 'Problem: {problem}',
  'form.current': 'Now: {value}',
  'form.review': 'Check your answers:',
  'form.conditional': 'Only if it applies.',
  'form.lines': 'You can reply with these lines, filled in:',
  'form.movedElsewhere':
    'You have worked on this form elsewhere, so that reply was not used. This is where it stands.',
  'form.movedOn': 'The form has moved on since that button, so it was not used. This is where it stands.',
  'action.answer': 'Answer',
  'action.another': 'Another answer',
  'action.withNote': 'Answer with a note',
  'action.form': 'Fill in the form',
  'action.page': 'Answer on the page',
  'action.send': 'Send',
  'action.back': 'Back',
  'action.skip': 'Skip',
  'action.dismiss': 'Dismiss',
  'action.takeBack': 'Change my vote to no',
  'action.thisOne': 'This one',
  'link.open': '{type, select, form {Open the form} other {Open the answer page}}',
  'link.answerHere': 'Answer here:',
  'link.youCanAnswer': 'You can answer here:',
  'link.details': 'Details:',
  'link.fullText': 'Full text:',
  'link.tooLong': 'This is too long for a text. Answer here:',
  'link.inPrivate': 'The answer page has all of it.',
  'link.secret': 'This asks for a secret. Type it on the answer page, never in a reply.',
  'link.secretText': 'This needs a secret. Never text it. Answer here:',
  'receipt.answered': 'Recorded:{type, select, form {\n} other { }}{value}',
  'receipt.dismissed': 'Dismissed. No answer was recorded.',
  'receipt.snoozed': 'Snoozed until {until}.',
  'receipt.timesOutFirst': 'It times out before then, at {moment}.',
  'refusal.yesOrNo': 'Answer yes or no.',
  'refusal.notVoter': 'Only a registered person who was asked can vote on this question.',
  'refusal.sameVoter':
    'An approval from this person, address or account has been counted already. Someone else must give the next one.',
  'refusal.notDismissible': 'This question cannot be dismissed. Please answer it.',
  'refusal.hasVoted': 'You have approved this already. To take that back, answer no.',
  'action.always': 'Always allow',
  'standing.offer': '{ALWAYS} says yes, and for {length} also to all that "{owner}" asks with this scope.',
  'standing.scope': 'Scope: {scope}',
  'standing.onPage': 'On the page you can also allow this for {length}, and see all that it covers.',
  'standing.seePage':
    'Nothing was recorded. What {ALWAYS} would allow is too long to show here, so choose it on the page.',
  'standing.notOffered': 'This question can be answered only for this once.',
  'standing.notYours':
    'Only someone who was asked by name or address can always allow this. Answer for this once.',
  'standing.given': 'Recorded: yes, and the same scope is allowed until {until}.',
  'standing.until': 'Allowed until {until}.',
  'standing.pageOffer': 'Say yes, and for {length} also to all that "{owner}" asks with this scope:',
  'standing.title': 'Always allowed',
  'standing.none': 'You have no standing approvals.',
  'standing.entry': '"{owner}" need not ask until {until}.',
  'standing.revoke': 'Revoke',
  'ending.standing': 'Allowed in advance by {by}',
  'card.coversFor': 'You are covering for {name}.',
  'handOver.offer': 'To pass it on, reply {HAND_OVER} and a name.',
  'handOver.done': 'Handed over to {name}.',
  'handOver.unknown':
    'That is nobody who can take this question, so it is still yours. Reply {HAND_OVER} and only a registered name.',
  'handOver.asked': '{name} has this question already, and it is still yours too.',
  'handOver.away': '{name} is away until {until}, so the question is still yours.',
  'handOver.notNow': 'You cannot hand this question over.',
  'card.requestedBy': 'Requested by {name}.',
  'card.reopened':
    'This question was restored from a backup. If you answered it before, please answer again.',
  'refusal.requester': 'You requested this, so you cannot answer it.',
  'refusal.notApprover': 'Only someone who was asked can answer this question.',
  'refusal.roomLink': 'This link is shared, so it does not show who answers. Answer in the channel instead.',
  'refusal.signIn': 'To answer this, sign in on its page.',
  'refusal.alone': 'This one must be answered by itself.',
  'refusal.secret': 'This asks for a secret, which can be typed only on the answer page.',
  'refusal.token': 'This holds an askwire link or key, which no agent may be given.',
  'refusal.noEarlierField': 'There is no earlier field to go back to.',
  'refusal.tooLong':
    '{part, select, comment {The comment is too long.} other {The answer is too long.}} Keep it under {limit} bytes.',
  'notice.closed': 'This question is closed, so your reply changed nothing.',
  'notice.closedTerse': 'Already closed.',
  'notice.takeBack': 'To take it back, reply {code} {NO}.',
  'notice.gone': 'This question no longer exists.',
  'notice.notAsked': 'This question was put to someone else.',
  'notice.notMember': 'Only members of this channel can answer this question.',
  'notice.notYours':
    'A reply was not counted. It could not be shown to come from {address}. If it was yours, answer with a link below.',
  'notice.usePage': 'Answer this one on its page. Keep the link to yourself, as it answers for you.',
  'notice.notStored': 'That could not be confirmed as stored. Please try again.',

  // Reading back, and talking with the agent.
  'readBack.ask': 'Did you mean {value}? Reply {YES}.',
  'readBack.offer': 'The agent suggests {value}. Reply {YES} to give that answer.',
  'readBack.declined': 'Nothing was recorded.',
  'readBack.stale': 'That button is out of date, so nothing was recorded.',
  'thread.passedOn': 'Sent to the agent. Nothing is recorded, and the question is still open.',
  'thread.repeat': 'The agent has that message already. The question is still open.',
  'thread.prompt': 'What do you want to ask or tell the agent? Write it as your next reply here.',
  'thread.agentWrites': 'The agent writes:',
  'thread.unchanged': 'The question is unchanged, and still open.',
  'thread.noReply': 'The agent has not replied yet. The question is still open.',
  'thread.off': 'The agent does not read messages about this question.',
  'thread.secret': 'No message is passed on about a question that asks for a secret.',
  'thread.empty': 'The message is empty.',
  'thread.tooLong': 'That is too long to pass on to the agent. Keep it under {limit} bytes.',
  'thread.full': 'This question has as many messages as it can hold, so that was not passed on.',
  'action.askBack': 'Ask back',
  'card.mayAskBack': 'To ask the agent something first, just write.',
  'heading.changed': 'Changed:',
  'ending.replaced': 'Replaced by a changed question',

  // Files.
  'file.attached': 'Attached: {file}',
  'file.picture': 'a picture',
  'file.limits': '{isAny, select, yes {Any file} other {It takes {types}}}, up to {max}.',
  'file.reply': 'Reply with the file attached. {limits}',
  'file.missing': 'No file has arrived.',
  'file.tooLarge': 'The file is over {max}. Send a smaller one.',
  'file.wrongType': 'By its content this file is {type}. Send {types}.',
  'file.justOne': 'Several files came. Send just one.',
  'file.notAsked': 'No file is asked for here.',
  'file.whichField':
    "It is not clear which field {name} is for. Send it again, with its name on that field's line.",
  'file.notStored': 'The file could not be stored. Send it again.',
  'file.notYet': 'The file is still on its way. Wait for it, or choose it again.',
  'file.choose': 'Choose a file, or drop it here',
  'file.sending': 'Uploading…',
  'file.remove': 'Remove',
  'file.whichQuestion':
    "Not recorded yet. Send the file again, {by, select, code {with its question's code as the text} other {as a reply to its question}}.",
  'file.onPage': '{count, plural, one {# file is} other {# files are}} attached:',

  // Which question a reply is for.
  'match.unclear': 'Not recorded yet. Which question do you mean?',
  'match.smallTalk': 'Not recorded. If that is your answer, put the code before it.',
  'match.codeNotFirst': 'Not recorded yet. Put the code first.',
  'match.several': 'Not recorded yet. Start a new line for each code, and name no other code in an answer.',
  'match.unknownCode': 'Not recorded: no open question has the code {code}.',
  'match.sign':
    'The mark after the code could be part of the number. Leave only a space, as in {code} 5 or {code} -5.',
  'match.reaction': 'A reaction is not an answer.',
  'match.partMissing': 'Not recorded: part of your text may be missing. Send the whole answer in one text.',
  'match.maybeSplit': 'A reply this long may be split into several messages, so nothing was recorded.',
  'match.noQuestion': 'No question is open here for a typed reply, so nothing was recorded.',
  'match.outsideThread':
    "Nothing was recorded. To answer a question, use its buttons, or reply in the question's thread.",
  'match.heldGone': 'That reply is no longer kept. Please use the buttons on the question itself.',
  'match.heldTaken':
    'That reply has gone to another question. Please use the buttons on the question itself.',
  'digest.title': '{count, plural, one {# question for you} other {# questions for you}}',
  'digest.link': '{more, plural, =0 {Read and answer them here:} other {And # more. All are here:}}',
  'digest.open': 'Review the questions',
  'digest.howTo':
    'Reply {one} {other} {YES}, or a code and its answer on each line, or {ALL} {YES} or {ALL} {NO}.',
  'digest.allYes': 'Yes to all',
  'digest.allNo': 'No to all',
  'digest.hasMore': '(more on the page)',
  'digest.onPage': '(answer on the page)',
  'digest.yours': 'Your questions',
  'several.count': '{count, plural, one {# question} other {# questions}}',
  'several.offerYes':
    'Say yes to {questions} of that list? Nothing is recorded yet. Reply {YES} to approve them.',
  'several.offerNo':
    'Say no to {questions} of that list? Nothing is recorded yet. Reply {YES} to refuse them.',
  'several.confirm': 'Confirm',
  'several.outOfDate':
    'Nothing was recorded: another question has come since, or too much time has passed. Reply {ALL} {YES} or {ALL} {NO} again, or start with a code.',
  'several.noneLeft':
    'Nothing was recorded. That list has no open question that a yes or no for all can answer. Answer any other by itself.',
  'several.doubtful':
    'Nothing was recorded for any question. The answer for {codes} is not clear. Write a code and its answer on each line. Only a yes or no can follow several codes.',
  'several.needsCodes':
    'Nothing was recorded. Write a code and its answer on each line, or reply {ALL} {YES} or {ALL} {NO}.',
  'several.tooMany': 'Nothing was recorded. One reply can answer up to {max} questions.',
  'several.notYours':
    'A reply was not counted. It could not be shown to come from {address}. If it was yours, use the link in the list of questions.',
  'several.tickFirst': 'Tick at least one question first.',
  'several.unknown': 'Not recorded. No question has this code.',
  'several.notRecorded': 'Not recorded.',
  'several.untold': 'There is no room for {count} more. Send a code alone to see how its question stands.',
  'several.left': '{count, plural, one {# still needs your answer:} other {# still need your answer:}}',
  'list.stillOpen': 'Still open:',
  'list.more': 'And {count} more.',
  'list.noneOpen': 'No question is open.',
  'list.byCode': 'Reply with the code, then your answer. {code} alone shows that question again.',
  'list.byButtons': 'Please use the buttons on the question itself.',

  // SMS. STOP and START are the carriers' words, the same in every language.
  'sms.from': 'From {name}.',
  'sms.howToOptOut': 'Reply STOP to opt out.',
  'sms.optedOut': 'You will get no more texts. Reply START to get them again.',
  'sms.optedIn': 'You will get texts again. That YES answered no question.',
  'sms.help':
    'Reply with the code and your answer. After the code, {DISMISS} declines and {SNOOZE} 2h puts off reminders. STOP ends all texts.',
  'sms.picture': 'A text with a picture or file is not read. Send the answer alone.',
  'sms.partHeld':
    'Got part {index} of {total}. Nothing is recorded until the rest comes.{count, plural, =1 { If that was your whole answer, reply {WHOLE}.} other {}}',
  'sms.partsNotJoined':
    'Not recorded: the parts of your text could not be joined. Send a shorter answer, in one text.',
  'sms.notStored':
    'Sorry, your reply may not have been recorded. Please send it again in a minute, starting with the code of its question.',

  // Phone calls. These are spoken.
  'voice.hello': 'This is askwire.',
  'voice.anyKey': 'This is askwire, with a question for you. Press any key to hear it.',
  'voice.choice': 'For {choice}, press {key}.',
  'voice.chosen': 'You chose: {choice}.',
  'voice.confirm': 'Press 1 to confirm, or any other key to go back.',
  'voice.notByPhone': 'This question cannot be answered by phone.',
  'voice.alsoSent': 'You will also get the question {places}.',
  'voice.inInbox': 'You can find the question in the askwire inbox.',
  'voice.closed': 'This question needs nothing more from you.',
  'voice.fault':
    'Sorry, askwire has a fault. If you gave an answer, it may not have been recorded. Please check your other messages, or the askwire inbox.',
  'voice.goodbye': 'Goodbye.',

  // Mail.
  'mail.byReply': 'You can also answer by email.',
  'mail.sendChoice': 'Send this by email',
  'mail.startReply': 'Start that reply',
  'mail.context': 'Context',
  'mail.contextCut': 'The context is cut short here. The answer page has all of it.',
  'mail.footer': 'The links in this mail answer in your name, so do not forward it.',

  // Why a mail was not taken as an answer.
  'mail.long': 'That mail is too long to read. Reply with only your answer, above the quoted mail.',
  'mail.empty':
    'That mail has no answer outside the quoted mail and the signature. Reply with only your answer, above the quoted mail.',
  'mail.mixed':
    'Your words could not be told apart from the quoted mail, so nothing was recorded. Reply with only your answer, above the quoted mail.',
  'mail.scattered':
    'That mail has words on both sides of the quoted mail or of a line that a program added, so nothing was recorded. Reply with your answer in one place. If your mail system adds a footer, answer with a link.',
  'mail.signature':
    'It is not clear where your answer ends and your signature starts, so nothing was recorded. Reply with only your answer, above the quoted mail.',
  'mail.addition':
    'A mail program may have added a banner or a footer to your words, so nothing was recorded. Answer with a link.',
  'mail.unfinished':
    'Your words end in a colon, and what follows could not be read, so nothing was recorded. Reply with the whole answer in words.',
  'mail.garbled':
    'Some characters in that mail could not be decoded, so nothing was recorded. Answer with a link.',
  'mail.twoVersions':
    'The plain and the formatted version of that mail differ, so nothing was recorded. Answer with a link.',
  'mail.broken': 'That mail is too large or too broken to read. Reply without attachments.',
  'mail.attachment':
    'Attachments are not read, so nothing was recorded. Reply with the whole answer in words, and no attachment.',
  'mail.protected':
    'That mail is encrypted, so it could not be read. Reply without encryption, or answer with a link.',
  'mail.subject':
    'The subject of that mail was changed, so nothing was recorded. Reply without changing it, or answer with a link.',
  'mail.twoQuestions': 'That mail names more than one question. Reply to each on its own.',
  'mail.notToUs': 'That mail was not written in reply to the question, so it was not taken as your answer.',
  'mail.reaction': 'A reaction is not an answer. Reply in words.',
  'mail.machine':
    'That reads like an automatic reply, so nothing was recorded. If you wrote it, answer with a link.',
  'mail.smallTalk':
    'That does not read like an answer, so nothing was recorded. If it is your answer, give it with a link.',
  'mail.relayed':
    'That mail came through a mailing list or an inbox rule, so nothing was recorded. Answer with a link.',

  // Slack. It cuts a window's title and its two buttons at 24 characters.
  'slack.answerTitle': 'Answer',
  'slack.formTitle': 'Fill in the form',
  'slack.questionTitle': 'Question',
  'digest.approveTicked': 'Approve those ticked',
  'digest.refuseTicked': 'Refuse those ticked',
  'slack.submit': 'Submit',
  'slack.close': 'Close',
  'slack.finishLater': 'Finish later',
  'slack.yourAnswer': 'Your answer',
  'slack.note': 'Note for the agent',
  'slack.showAll': 'Show everything',
  /** `button` is `slack.showAll`. */
  'slack.moreContext': 'The context goes on. Press “{button}” to read the rest.',
  'slack.full': 'Slack can show no more. The rest is on the answer page.',
  'slack.snooze':
    '{where, select, room {To put off reminders, reply {SNOOZE} 2h in this thread and mention this app.} other {To put off reminders, reply {SNOOZE} 2h in this thread.}}',
  'slack.dismissTitle': 'Dismiss this question?',
  'slack.dismissText':
    '{where, select, room {It closes for everyone in this channel, and no answer is recorded.} other {It closes for you, and no answer is recorded.}}',
  'slack.keep': 'Keep it',
  'slack.homeWaiting': 'Waiting for you',
  'slack.homeEmpty': 'Nothing is waiting for you',
  'slack.homeNewest': 'These are the newest {count}. Answer some to see the others.',
  'slack.homeChannels': 'Questions put to a channel are in that channel.',
  'slack.chooseFirst': 'Nothing is chosen yet. Choose first, and then press the button.',
  'slack.plainNumber': 'Give a number of at most 15 digits, written as 1234.5 is.',
  'form.fieldsChanged': 'Not sent yet: your answers changed the fields. Check them, and submit again.',
  'slack.draftLost': 'Your latest changes to the form could not be saved. Please enter them again.',
  'slack.wait': 'One moment. Slack is slow to answer.',
  'slack.notOpened': 'This could not be opened. Close this window, and a message will say why.',
  'slack.noModal': 'Slack could not open this question. Press the button again, or use its page.',
  'slack.refused': 'Nothing was recorded, as Slack refused a call ({code}). Tell whoever runs this app.',
  'slack.textAlone': 'A file, a table or a forwarded message cannot be passed on. Reply with text alone.',
  'slack.relayed':
    'That reply was sent through another app, so nothing was recorded. Type it in Slack yourself, or use the buttons.',

  // Telegram, Teams, and any channel that adds an address to a person.
  'address.yours':
    'The address of this chat is {address} . Give it to whoever runs askwire, to be asked here.',
  'address.linked': 'Linked to {name}. Their questions will come here.',
  'address.linkGone': 'That link has been used or has expired. Ask for a new one.',
  'address.taken': 'This chat already belongs to someone else, so nothing was linked.',
  'address.notInRoom': 'That link is for one person. Others have seen it now, so ask for a new one.',
  'chat.textAlone':
    'Only text that you type yourself is read, with nothing struck out and no hidden link, so nothing was recorded.',
  'chat.edited': 'An edit changes no answer. Send a new message.',
  'telegram.anonymous': 'Nothing was recorded, as that message hides who wrote it. Use the buttons.',
  'telegram.replyToThis': 'To type an answer, reply to this message.',
  'teams.addFirst': 'This is for you alone. Add this app for yourself in Teams, and then try again.',
  'telegram.startFirst': 'This is for you alone. Open a chat with this bot, press Start, and then try again.',

  // The answer page and the element.
  'page.anAgent': 'An agent',
  'page.asks': '{agent} asks',
  'page.deadline': 'Answer by {moment}',
  'page.context': 'Context',
  'page.image': 'Image: {name}',
  'page.untitled': 'untitled',
  'page.known': 'Already known',
  'page.optional': '(optional)',
  'page.mayBeBlank': 'You may leave this blank.',
  'page.recommended': 'Recommended',
  'page.default': 'Default',
  'page.defaultIs': 'Default: {value}',
  'page.noAnswer': 'No answer',
  'page.readAs': 'Read as {number}',
  'page.slider': '{prompt} (slider)',
  'page.notSet': 'Not set',
  'page.secret': 'Stored encrypted, and not shown again.',
  'page.secretAgain': 'Enter this again. A secret is not kept between tries.',
  'page.comment': 'Comment',
  'page.thread': 'Messages',
  'page.message': 'Your message to the agent',
  'page.sendMessage': 'Send to the agent',
  'page.checkReply': 'Check for a reply',
  'page.useSuggestion': 'Answer as suggested: {value}',
  'page.unsent': 'This message has not been sent. Send it or delete it, and then answer.',
  'page.urgent': 'Urgent',
  'page.changed': 'Changed: this replaces an earlier question. No answer to that one counts here.',
  'page.openChanged': 'Open the changed question',
  'page.tick': 'I am answering this myself',
  'page.tickWhy': 'Mail scanners open links and press buttons. This box keeps them out.',
  'page.tickFirst': 'Tick the box first. Nothing is recorded without it.',
  'page.send': 'Send answer',
  'page.skip': 'Skip',
  'page.dismiss': 'Dismiss',
  'page.answer': 'Answer',
  'page.close': 'Close',
  'page.retry': 'Try again',
  'page.sending': 'Sending…',
  'page.saveForLater': 'Save for later',
  /** On one short line. */
  'page.saved':
    '{state, select, saved {Progress saved} device {Kept on this device only} failed {Not saved yet. Trying again…} elsewhere {Changed on another device} other {Not all of this is saved}}',
  'page.oneAnswer': 'Give one answer.',

  'page.writeOneOf': 'Write {numbers}.',
  'page.notYet': 'Nothing has been recorded yet. See what is marked below.',
  'page.more': 'There is more to fill in below. Nothing has been recorded yet.',
  'page.secondThoughts': 'Changed your mind?',
  'page.closedMeanwhile':
    'This question closed while you were answering. What you entered is kept below, for you to copy.',
  'page.lateSame': 'This question had already closed, with the same result as you just sent.',
  'page.lateSecret':
    'This question had already been answered. Unless the answer below is yours, what you just sent was not recorded.',
  'page.lateDismissal': 'This question has closed, with the result below.',
  'page.late': 'What you just sent was not recorded.',
  'page.lateWhy': 'The question closed before it arrived.',
  'page.youSent': 'You sent',
  'page.loading': 'Loading the question…',
  'page.notLoaded': 'The question could not be loaded.',
  /** Why the server did not take or give something. `code` is the API's. */
  'page.failure':
    '{code, select, unavailable {The server could not be reached, so this may not have gone through.} not_found {This link is not valid, or its question has been erased. Check that it is complete.} unauthorized {This link is incomplete, or has been revoked. Ask for a new one.} forbidden {This link cannot give that answer. Where several people must approve, each needs a link of their own.} already_settled {This question is closed.} other {The server has a problem, so this may not have gone through.}}',
  /** Why the server refused what was entered. */
  'page.refusal':
    '{rule, select, sign_in {Nothing was recorded. Sign in again, and then send this again.} too_large {This is too long to be recorded. Shorten it, and send it again.} token {This holds an askwire link or key, which no agent may be given.} voted {You have approved this already. To take that back, answer no.} other {This cannot be recorded as it is. Check it, and send it again.}}',
  'signIn.button': 'Sign in',
  'signIn.needed': 'Only a signed-in person can answer this question.',
  'signIn.again': 'Sign in again',
  'signIn.ended': 'Your sign-in has ended. What you have entered stays here.',
  'signIn.takeBack': 'To take it back, sign in:',
  'signIn.inbox': 'Sign in to see your questions, or open the link that you were given.',
  'signIn.failedTitle': 'You are not signed in',
  'signIn.deniedTitle': 'This account has no access',
  'signIn.unreachable': 'Sign-in is not available just now. Try again in a moment.',
  'signIn.expired':
    'This sign-in took too long, or began in another browser. Open your link again, and allow cookies.',
  'signIn.failed': 'The sign-in was cancelled or refused.',
  'signIn.stranger': 'askwire does not know this account. Ask whoever runs it to add you.',
  'signIn.notAdmin': 'This account is not in the group of admins.',
  'signIn.account': 'Account ID: {subject}',
  'signIn.switch': 'Use another account',
  'page.unknownTitle': 'This link does not lead to a question',
  'page.unknown':
    'It may have been cut short on its way, so check that you have all of it. If you do, the question has been erased, and there is nothing left to answer.',
  'page.unreadableTitle': 'That could not be read',
  'page.unreadable':
    'Nothing was recorded. Go back, shorten your answer if it is very long, and send it again.',
  'page.downTitle':
    '{sent, select, no {The question cannot be shown just now} other {Your answer may not have been recorded}}',
  'page.down':
    '{sent, select, secret {The server has a problem. What you entered is kept on this page, except for the secret, which you will be asked for again. Try again in a moment.} yes {The server has a problem. What you entered is kept on this page. Try again in a moment.} other {The server has a problem. Try again in a moment.}}',

  // A person's own inbox.
  'review.title': 'Review questions',
  'review.open': 'Answer several',
  'review.waiting':
    '{count, plural, =0 {Nothing here is waiting for you.} one {# question is waiting.} other {# questions are waiting.}}',
  'review.more': 'More follow once these are answered.',
  'review.tickAll': 'Tick all {count}',
  'review.tickNone': 'Tick none',
  'review.means': 'Approving means “{yes}”, and refusing means “{no}”.',
  'review.comment': 'Comment on each ticked question',
  'review.approve': 'Approve ticked',
  'review.refuse': 'Refuse ticked',
  'review.tickSome': 'Nothing was recorded. First tick the questions that you want to answer.',
  'review.result':
    '{kind, select, recorded {{count, plural, one {# answer was recorded.} other {# answers were recorded.}}} same {{count, plural, one {# question had already closed with the same result.} other {# questions had already closed with the same result.}}} other {{count, plural, one {# answer was not recorded.} other {# answers were not recorded.}}}}',
  'review.refused': 'Not recorded',
  'review.alone': 'To answer one by one',
  'review.answered': 'Results',
  'review.earlier': 'Already dealt with',
  'review.gone': 'A question has been erased, or is not on this list.',
  'review.unknown':
    'It may have been cut short on its way, so check that you have all of it. If you do, it has run out, or its questions have been erased.',
  'review.next': 'Next question',
  'review.back': 'Back to the list',
  'review.nextInInbox': 'Go on in your inbox',
  'inbox.title': 'Inbox',
  'inbox.needsScript': "The inbox needs JavaScript. The link in a question's message works without it.",
  'inbox.needsLinkTitle': 'This inbox needs its link',
  'inbox.needsLink':
    'Open the link that you were given. If it has been revoked or replaced, ask for a new one.',
  'inbox.cannotOpen': 'The inbox cannot open',
  'inbox.unreachable': 'askwire cannot be reached. Check your connection.',
  'inbox.outOfTouch': 'Out of touch with askwire. Trying again…',
  'inbox.loading': 'Loading…',
  'inbox.signOut': 'Sign out',
  'inbox.questions': 'Questions',
  'inbox.list': 'List',
  'inbox.folders': 'Folders',
  'inbox.pending': 'Pending',
  'inbox.settled': 'Settled',
  'inbox.search': 'Search',
  'inbox.filters': 'Filters',
  'inbox.job': 'Job',
  'inbox.agent': 'Agent',
  /** `more` is a plus sign where the list goes on, and otherwise empty. */
  'inbox.count':
    '{list, select, pending {{count, number}{more} pending} settled {{count, number}{more} settled} other {{count, number}{more} found}}',
  'inbox.new': '{count} new',
  'inbox.showNew': 'Show {count} new',
  'inbox.clearClosed': 'Clear closed',
  'inbox.older': '{list, select, found {Search older questions} other {Show older questions}}',
  'inbox.emptyTitle':
    '{list, select, pending {Nothing is waiting} settled {Nothing has settled yet} recent {No recent question matches} other {No question matches}}',
  'inbox.empty':
    '{list, select, pending {A new question shows here as soon as an agent asks it.} settled {Questions that are answered, cancelled or expired show here.} other {Clear the search and filters}}',
  'inbox.waiting': 'Waiting for an answer',
  'inbox.badge':
    '{reason, select, standing {Allowed} person {Answered} mode {Decided} known {Known} timeout {Timed out} undeliverable {Undeliverable} dismissed {Dismissed} withdrawn {Withdrawn} other {Closed}}',
  'inbox.age': '{unit, select, d {{count} d ago} h {{count} h ago} min {{count} min ago} other {just now}}',
  'inbox.left':
    '{unit, select, d {{count} d left} h {{count} h left} min {{count} min left} other {Due now}}',
  /** The name of the pane that shows the chosen question. */
  'inbox.open': 'Open question',
  'inbox.chooseTitle': 'Choose a question',
  'inbox.choose': 'Press {next} and {previous} to go through the list, or {help} for all shortcuts.',
  /** `age` is `inbox.age`. */
  'inbox.asked': 'Asked {age} in {job}',
  'inbox.yourAnswer': 'Your answer',
  'inbox.answerAs': 'You answer as {name}.',
  /** Stands for a name in `ending.answeredBy` and `ending.dismissedBy`. */
  'inbox.someoneElse': 'someone else',
  'inbox.shortcuts': 'Shortcuts',
  'inbox.shortcutsTitle': 'Keyboard shortcuts',
  'inbox.useShortcuts': 'Use these shortcuts',
  'inbox.shortcut':
    '{does, select, next {Open the next question} previous {Open the previous question} answer {Go to the answer, then Tab into it} search {Search} pending {Pending questions} settled {Settled questions} leave {Leave a field, or close a dialog} other {Show this list}}',

  // The terminal.
} as const;
