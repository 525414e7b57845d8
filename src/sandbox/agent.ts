import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { InputRequest } from '../model/request.js';
import { messageOf } from '../model/text.js';
import type { ThreadMessage } from '../model/thread.js';
import type { Askwire } from '../sdk/client.js';
import type { MessageContext, MessageReply } from '../sdk/conversation.js';
import type { StreamOptions } from '../sdk/model-output.js';
import { everyItem } from '../sdk/resources/pages.js';
import type { Result } from '../sdk/result.js';
import { FIRST_SCENARIO, type Scenario } from './scenarios.js';
import type { Line } from './view.js';

export const AGENT = 'sandbox-agent';
export const QUEUE = 'sandbox';

const WORD_MS = 35;
/** A long paste comes in larger pieces, so that it takes no longer than this many words would. */
const MOST_PIECES = 40;

const QUOTED_TAG =
  'A tag inside a code fence or backticks is only an example, so it was not asked. Take the backticks away to ask it.';

interface Run {
  jobId: string;
  scenario: Scenario;
  transcript: Line[];
  /** The ids of its open questions. */
  waiting: Set<string>;
  resumed: Set<string>;
  stopped: AbortController;
}

function runOf(scenario: Scenario): Run {
  const jobId = `sandbox-${randomUUID().slice(0, 8)}`;
  return {
    jobId,
    scenario,
    transcript: [],
    waiting: new Set(),
    resumed: new Set(),
    stopped: new AbortController(),
  };
}

/** A scripted agent on the real SDK: it streams text with tags, and goes on when its queue resumes it. */
export class ScriptedAgent extends EventEmitter<{ line: [Line] }> {
  run = runOf(FIRST_SCENARIO);
  private playing: Promise<void> = Promise.resolve();

  constructor(
    private readonly client: Askwire,
    private readonly to: string[],
    private readonly colleague: string[],
    private readonly admin: Askwire,
  ) {
    super();
  }

  /** Drops the run in hand, and starts this one. */
  play(scenario: Scenario): void {
    this.run.stopped.abort();
    const run = runOf(scenario);
    this.run = run;
    this.playing = this.playing.then(() => this.speak(run)).catch((error: unknown) => this.fail(run, error));
  }

  stop(): Promise<void> {
    this.run.stopped.abort();
    return this.playing;
  }

  /** The queue's handler. An outcome may come twice, or for a run that has been dropped. */
  async resume(result: Result): Promise<void> {
    const { run } = this;
    if (result.jobId !== run.jobId || run.resumed.has(result.questionId)) return;
    run.resumed.add(result.questionId);
    await this.playing;
    run.waiting.delete(result.questionId);
    if (result.replacedBy) {
      if (!run.resumed.has(result.replacedBy)) run.waiting.add(result.replacedBy);
      return this.add(run, 'note', 'The first question was replaced, so a yes to it approves nothing.');
    }
    this.add(run, 'hears', result.response);
    const words =
      result.status === 'answered'
        ? run.scenario.goOn(result.value)
        : 'I got no answer, so I will not go ahead.';
    this.add(run, 'says', `${words}\n`);
    await this.client.jobs.addActivity(run.jobId, [{ type: 'text', agent: AGENT, text: words }]);
  }

  /** The queue's handler for what a person writes. */
  hear({ text }: ThreadMessage, { question, tag }: MessageContext): MessageReply | undefined {
    const { run } = this;
    const reply =
      question.jobId === run.jobId ? run.scenario.reply?.(text, question.request.prompt) : undefined;
    if (!reply) return undefined;
    this.add(run, 'hears', tag);
    this.add(run, 'says', `${typeof reply === 'string' ? reply : 'Then I will ask for less.'}\n`);
    return reply;
  }

  private async speak(run: Run): Promise<void> {
    await this.withdrawAll();
    this.add(run, 'note', `Job ${run.jobId}`);
    let said = '';
    for await (const part of this.client.stream(pieces(run.scenario.output, run.stopped.signal), {
      ...this.optionsOf(run),
      ...(await run.scenario.setUp?.(this.admin)),
    })) {
      if (part.type === 'text') {
        said += part.text;
        this.add(run, 'says', part.text);
      } else if (part.type === 'error') {
        this.add(run, 'error', part.message);
      } else {
        run.waiting.add(part.question.id);
        this.add(run, 'asks', abridgedTag(part.question.request));
      }
    }
    await this.askConfirms(run);
    if (said.includes('<input-request')) this.add(run, 'note', QUOTED_TAG);
    else if (run.waiting.size === 0) this.add(run, 'note', 'Nothing was asked.');
    if (said.trim())
      await this.client.jobs.addActivity(run.jobId, [{ type: 'text', agent: AGENT, text: said.trim() }]);
  }

  private async askConfirms(run: Run): Promise<void> {
    const { confirms = [] } = run.scenario;
    for (const prompt of confirms) {
      run.stopped.signal.throwIfAborted();
      // The last takes the others along, however long they took to ask.
      const asking = { ...this.optionsOf(run), digest: prompt === confirms.at(-1) ? '2s' : '10m' };
      run.waiting.add((await this.client.post({ type: 'confirm', prompt }, asking)).id);
    }
  }

  /** The stand-ins forget their messages between starts, so this also covers what an earlier start left open. */
  private async withdrawAll(): Promise<void> {
    const { questions, jobs } = this.client;
    for await (const { jobId } of everyItem((cursor) =>
      questions.list({ agent: AGENT, status: 'pending', cursor }),
    )) {
      await jobs.cancel(jobId);
    }
  }

  private optionsOf({ jobId, scenario: { context, escalateSeconds, quorum, reply } }: Run): StreamOptions {
    const asking = { jobId, agent: AGENT, context, resume: { queue: QUEUE }, conversation: Boolean(reply) };
    if (quorum) return { ...asking, quorum, to: [...this.colleague, ...this.to] };
    if (!escalateSeconds) return { ...asking, to: this.to };
    const escalate = this.to
      .slice(1)
      .map((to, index) => ({ after: `${escalateSeconds * (index + 1)}s`, to }));
    return { ...asking, to: this.to.slice(0, 1), escalate };
  }

  private add(run: Run, kind: Line['kind'], text: string): void {
    const last = run.transcript.at(-1);
    if (kind === 'says' && last?.kind === 'says') last.text += text;
    else run.transcript.push({ kind, text });
    if (run === this.run) this.emit('line', { kind, text });
  }

  private fail(run: Run, error: unknown): void {
    if (!run.stopped.signal.aborted) this.add(run, 'error', messageOf(error));
  }
}

function abridgedTag({ id, type, prompt, ...rest }: InputRequest): string {
  const more = Object.keys(rest).length > 0 ? ', …' : '';
  return `<input-request id="${id}">\n{"type": "${type}", "prompt": ${JSON.stringify(prompt)}${more}}\n</input-request>`;
}

/** The text a few words at a time, as a model would give it. */
async function* pieces(text: string, signal: AbortSignal): AsyncGenerator<string> {
  const words = text.split(/(?<= )/);
  const size = Math.ceil(words.length / MOST_PIECES);
  for (let at = 0; at < words.length; at += size) {
    await sleep(WORD_MS, undefined, { signal });
    yield words.slice(at, at + size).join('');
  }
}
