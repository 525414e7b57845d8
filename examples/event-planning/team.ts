import type { Askwire, Question, Result } from 'askwire';
import { dollars, moneyLeft, type Plan, planSchema, readBrief } from './plan.js';
import { SPECIALISTS, type Specialist, scriptedModel } from './specialists.js';

const COORDINATOR = 'coordinator';
const CLOSING = /^(?:The plan|Stopped):/;

/** A coordinator and its specialists, at work on one job. */
export class Team {
  readonly queue: string;

  constructor(
    private readonly askwire: Askwire,
    private readonly jobId: string,
    private readonly onFinished: () => void,
  ) {
    // A queue for each job, so that this process takes only its own outcomes and knows when to exit.
    this.queue = `event-planning.${jobId}`;
  }

  async begin(userMessage: string): Promise<void> {
    const { mode } = await this.askwire.jobs.put(this.jobId, { userMessage });
    const plan: Plan = { ...readBrief(userMessage), mode: mode ?? 'autonomous', choices: [] };
    await this.say(
      COORDINATOR,
      `Planning for ${plan.guests} guests on ${dollars(plan.budget)}, in ${plan.mode} mode.`,
    );
    await this.delegate(plan);
  }

  /** Takes the outcome of a specialist's question, perhaps in another process than the one that asked. */
  async resume(specialist: Specialist, result: Result): Promise<void> {
    const { name } = specialist;
    if (result.status !== 'answered') {
      return this.finish(`Stopped: the ${name} question got no answer, so nothing will be booked.`);
    }
    const plan = planSchema.parse(result.checkpoint);
    const offer = specialist.search(plan).find(({ value }) => value === result.value);
    if (!offer) throw new Error(`${name} never offered ${result.response}`);
    const { label, cost } = offer;
    if (result.reason === 'person') {
      await this.say(name, `You chose: ${label}.`);
    } else {
      const { request } = await this.askwire.questions.get(result.questionId);
      await this.say(name, `I chose: ${label}. ${request.rationale}`);
    }
    await this.delegate({ ...plan, choices: [...plan.choices, { agent: name, label, cost }] });
  }

  /** The coordinator's last words, if an earlier process saw the job to its end. */
  async closingWords(): Promise<string | undefined> {
    const { data } = await this.askwire.jobs.activity(this.jobId, { limit: 200 });
    return data
      .flatMap((entry) => (entry.type === 'text' ? entry.text : []))
      .find((text) => CLOSING.test(text));
  }

  private async delegate(plan: Plan): Promise<void> {
    const next = SPECIALISTS[plan.choices.length];
    if (next) return this.consult(next, plan);
    const choices = plan.choices.map(({ label, cost }) => `${label} (${dollars(cost)})`).join(', ');
    const left = moneyLeft(plan);
    await this.finish(
      `The plan: ${choices}. That is ${dollars(Math.abs(left))} ${left < 0 ? 'over' : 'under'} budget.`,
    );
  }

  private async consult(specialist: Specialist, plan: Plan): Promise<void> {
    const { name: agent, tool } = specialist;
    const offers = specialist.search(plan);
    const callId = `${agent}-search`;
    await this.askwire.jobs.addActivity(this.jobId, [
      { type: 'tool-call', agent, callId, name: tool, input: { guests: plan.guests } },
      { type: 'tool-result', agent, callId, output: offers.map(({ label, cost }) => ({ label, cost })) },
    ]);
    const parts = this.askwire.stream(scriptedModel(specialist, offers, plan), {
      jobId: this.jobId,
      agent,
      checkpoint: plan,
      resume: { queue: this.queue },
      // An outcome can arrive twice. With this key, the step that follows it still asks once.
      idempotencyKey: `${this.jobId}:${agent}`,
    });
    let text = '';
    for await (const part of parts) {
      if (part.type === 'error') throw new Error(part.message);
      if (part.type === 'text') text += part.text;
      if (text.endsWith('\n')) {
        await this.say(agent, text.trim());
        text = '';
      }
      if (part.type === 'question' && part.question.status === 'pending') showQuestion(part.question);
    }
  }

  private async finish(words: string): Promise<void> {
    await this.say(COORDINATOR, words);
    this.onFinished();
  }

  private async say(agent: string, text: string): Promise<void> {
    await this.askwire.jobs.addActivity(this.jobId, { type: 'text', agent, text });
    console.log(`${agent}: ${text}`);
  }
}

export function showQuestion({ agent, request }: Question): void {
  const options = request.type === 'select' ? request.options?.map(({ label }) => label) : [];
  console.log(`${agent} asks: ${request.prompt} [${options?.join(' | ')}]`);
}
