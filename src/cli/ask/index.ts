import { type Command, InvalidArgumentError, Option } from 'commander';
import { describeEnding } from '../../model/closure.js';
import { FIELD_TYPES, isRecord, type Value } from '../../model/request.js';
import { messageOf } from '../../model/text.js';
import type { AskedQuestion } from '../../protocol/questions.js';
import { findEndpoint } from '../../sdk/endpoint.js';
import type { Result } from '../../sdk/result.js';
import { parseJson } from '../../sdk/transport.js';
import { connectPatiently, optionsFor } from '../client.js';
import { exitCodeOf } from '../exit.js';
import { clientCommand, count, filled, readInput, repeated, withAskingOptions } from '../options.js';
import { inert, type JsonOption, jsonLine, notify, print } from '../output.js';
import { messageBlock } from '../question-view.js';
import { type AskOptions, misuseOf, post } from './request.js';

const EXIT = { answered: 0, no: 1, failed: 2, cancelled: 3, expired: 4 } as const;
const FIELD_FLAGS = [
  'type',
  'option',
  'default',
  'description',
  'min',
  'max',
  'pattern',
  'accept',
  'optional',
  'secret',
];

export function addAsk(program: Command): void {
  const command = clientCommand(program, 'ask [prompt]', 'ask from a script, wait, and print the value', [
    "ask 'Deploy to production?' --to ann --timeout 1h && ./deploy",
    "ask 'Which region?' --option eu --option us",
    "ask 'Apply this?' --context-file plan.md",
    "ask 'Pay this?' --attach invoice.pdf",
    'ask --workflow data-analysis --values \'{"format": "csv"}\'',
  ])
    .addOption(
      new Option('--type <type>', 'default: confirm; select with --option; text with --secret').choices(
        FIELD_TYPES,
      ),
    )
    .option('--option <value>', 'a choice, or on text a suggestion; repeat for more', repeated)
    .option('--default <value>', 'the value to offer; repeat for a multiselect', repeated)
    .option('--description <text>', 'shown under the prompt')
    .option('--min <bound>', 'the least number, date, length or count of choices')
    .option('--max <bound>', 'the greatest number, date, length, count of choices or size in bytes')
    .option('--pattern <regex>', 'what text must match')
    .option('--accept <types>', 'what a file may be, such as image/*,.pdf')
    .option('--optional', 'the person may skip it')
    .option('--secret', 'take it only on the answer page or at a masked prompt')
    .addOption(
      new Option('--request <json>', 'a whole request, or @FILE, in place of the prompt')
        .argParser(objectOf)
        .conflicts(FIELD_FLAGS),
    )
    .addOption(
      new Option('--workflow <name>', "ask for a stored workflow's inputs").conflicts([
        ...FIELD_FLAGS,
        'request',
      ]),
    )
    .option('--values <json>', "the workflow's known inputs, or @FILE", objectOf)
    .option('--attach <file>', 'show a file with the question; repeat for more', repeated)
    .option('--context <markdown>', 'what the person needs in order to decide')
    .addOption(
      new Option('--context-file <file>', 'the same from a file, or - for standard input').conflicts(
        'context',
      ),
    );
  withAskingOptions(command)
    .option('--use-default', 'at the timeout, take the default (never a yes)')
    .option('--urgent', 'it goes first, and passes quiet hours and digests')
    .option('--digest <duration>', 'it may wait this long, to go in one message with others')
    .option('--quorum <count>', 'how many registered people must say yes', count)
    .option('--requested-by <person>', 'on whose behalf it is asked; they cannot answer')
    .option('--sign-in', 'only an answer from a signed-in person counts')
    .option('--hand-over', 'a recipient may pass it to someone else whom the key may ask')
    .option('--remember <scope>', 'on a confirm, let the person always allow this scope')
    .option('--remember-for <duration>', 'how long that lasts (default: 8h, at most 30d)')
    .option('--metadata <json>', 'an object for policies and the attestation, or @FILE', objectOf)
    .option('--conversation', 'show what people write back, for "askwire reply"')
    .option('--replaces <id>', 'withdraw that pending question, and ask this one in its place', filled)
    .option('--idempotency-key <key>', 'a script that is run again gets the same question')
    .addHelpText(
      'after',
      '\nExit codes: 0 yes or a value, 1 no, 2 failed, 3 dismissed or withdrawn, 4 timed out.',
    )
    // A stray -h among a script's arguments must not read as a yes.
    .exitOverride(({ exitCode }) =>
      process.exit(exitCode === 0 && program.args.length <= 2 ? 0 : EXIT.failed),
    )
    .action(ask);
}

function objectOf(argument: string): Record<string, unknown> {
  const json = parseJson(argument.startsWith('@') ? readArgument(argument.slice(1)) : argument);
  if (isRecord(json)) return json;
  throw new InvalidArgumentError('Give one JSON object.');
}

function readArgument(path: string): string {
  try {
    return readInput(path);
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}

async function ask(prompt: string | undefined, options: AskOptions, command: Command): Promise<void> {
  // Node's own code for a crash is 1, which here means no.
  process.exitCode = EXIT.failed;
  process.on('uncaughtException', ({ message }) => {
    notify(message);
    process.exit(EXIT.failed);
  });
  const misuse = misuseOf(prompt, options);
  if (misuse) command.error(`error: ${misuse}`);

  const posting = post(prompt, options);
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.once(name, () => stop.abort(exitCodeOf(name)));
  const question = await posting;
  const { id, status, deliveries } = question;
  if (status === 'pending' && deliveries.length === 0) {
    const { url } = await findEndpoint(optionsFor('agent'));
    notify(
      `No message was sent to anyone. The question waits in the inbox at ${url}, and for: askwire answer ${id}`,
    );
  } else if (status === 'pending' && process.stderr.isTTY)
    notify(`Waiting. To answer in a terminal: askwire answer ${id}`);
  const ended = new AbortController();
  // The wait below reports a server that refuses.
  if (question.conversation) showMessages(id, ended.signal).catch(() => undefined);
  try {
    // With a key of its own, the script means to come back for the answer.
    const withdrawOnAbort = !options.idempotencyKey;
    conclude(
      await connectPatiently('agent').wait(id, { signal: stop.signal, withdrawOnAbort }),
      question,
      options,
    );
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    process.exitCode = Number(stop.signal.reason);
  } finally {
    ended.abort();
  }
}

async function showMessages(id: string, signal: AbortSignal): Promise<void> {
  for await (const message of connectPatiently('agent').messages.follow(id, { signal })) {
    console.error(messageBlock(message));
    if (message.from === 'person') notify(`To reply: askwire reply ${id} TEXT`);
  }
}

function conclude(result: Result, { request, quorum }: AskedQuestion, { json }: JsonOption): void {
  // A skipped confirm is no yes.
  const isNo = result.status === 'answered' && request.type === 'confirm' && result.value !== true;
  process.exitCode = isNo ? EXIT.no : EXIT[result.status];
  if (json) print(jsonLine(result));
  else if (result.status !== 'answered') notify(`${describeEnding({ ...result, request, quorum })}.`);
  else print(textOf(result.value));
  const comment = result.answer?.comment ?? result.comment;
  if (!json && comment) notify(`Comment: ${comment}`);
  if (!json && result.replacedBy) notify(`It was replaced by ${result.replacedBy}.`);
}

/** A script gets text exactly as it was given. */
function textOf(value: Value): string {
  if (typeof value !== 'string') return value === null ? '' : jsonLine(value);
  return process.stdout.isTTY ? inert(value) : value;
}
