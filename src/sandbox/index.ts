import { EventEmitter } from 'node:events';
import type { Router } from 'express';
import { Askwire } from '../sdk/client.js';
import { type ResumeWorker, startWorker } from '../sdk/worker/index.js';
import { AGENT, QUEUE, ScriptedAgent } from './agent.js';
import { ADDRESSES, COLLEAGUE, COLLEAGUE_ADDRESSES, PERSON, STAND_INS, type StandInName } from './cast.js';
import { followCopies } from './copies.js';
import { sandboxRoutes } from './routes.js';
import { FIRST_SCENARIO, SCENARIOS, scenarioOfOutput } from './scenarios.js';
import { mailOf, panesOf, perform, type Stage, standInsOf, startStage } from './stage.js';
import { narrate, type Terminal } from './terminal.js';
import type { Act, CopyView, View } from './view.js';

/** How to reach the broker that the sandbox plays around. */
export interface BrokerAddress {
  url: string;
  publicUrl: string;
  adminKey: string;
  agentKey: string;
  redisUrl: string;
  namespace: string;
}

/** Stand-ins for the providers, a scripted agent, and the page that shows them. It is a client of the broker. */
export class Sandbox {
  readonly routes: Router;
  private readonly changes = new EventEmitter<{ change: [] }>().setMaxListeners(0);
  private readonly closing = new AbortController();
  private agent: ScriptedAgent | undefined;
  private worker: ResumeWorker | undefined;
  private copies: CopyView[] = [];

  static async start(names: StandInName[]): Promise<Sandbox> {
    return new Sandbox(await startStage(names));
  }

  private constructor(private readonly stage: Stage) {
    for (const standIn of standInsOf(stage)) standIn.onChange(() => void this.changes.emit('change'));
    stage.voice?.calls.on('change', () => this.changes.emit('change'));
    this.routes = sandboxRoutes({
      view: () => this.view(),
      act: (act) => this.act(act),
      mailHtml: (id) => mailOf(stage.email, id)?.html ?? null,
      closing: this.closing.signal,
      onChange: (listener) => {
        this.changes.on('change', listener);
        return () => this.changes.off('change', listener);
      },
    });
  }

  /** The settings that point the broker's channels at the stand-ins. */
  get env(): Record<string, string> {
    return Object.fromEntries(standInsOf(this.stage).flatMap(({ env }) => Object.entries(env)));
  }

  /** Only a person's addresses at stand-ins, so that nobody real is ever asked. */
  private addressesOf(all: typeof COLLEAGUE_ADDRESSES): string[] {
    return STAND_INS.filter((name) => this.stage[name] && all[name]).map((name) => `${name}:${all[name]}`);
  }

  /** Connects to the running broker, and plays the first scenario. */
  async begin(
    { url, publicUrl, adminKey, agentKey, redisUrl, namespace }: BrokerAddress,
    terminal: Terminal,
  ): Promise<void> {
    for (const standIn of standInsOf(this.stage)) standIn.connect(url, publicUrl);
    // The channel sends nothing until Teams has told it where to.
    const { teams } = this.stage;
    await teams?.deliver({ ...teams.activity(ADDRESSES.teams), type: 'conversationUpdate' });
    const admin = new Askwire({ url, key: adminKey });
    const person = await admin.people.put(PERSON, { addresses: this.addressesOf(ADDRESSES) });
    const colleague = await admin.people.put(COLLEAGUE, { addresses: this.addressesOf(COLLEAGUE_ADDRESSES) });
    const isWatched = (): boolean => this.changes.listenerCount('change') > 0;
    void followCopies(admin, { isWatched, signal: this.closing.signal }, (copies) => {
      this.copies = copies;
      this.changes.emit('change');
    });
    const client = new Askwire({ url, key: agentKey });
    const agent = new ScriptedAgent(client, person.addresses, colleague.addresses, admin);
    agent.on('line', () => this.changes.emit('change'));
    narrate(terminal, agent, this.stage);
    this.agent = agent;
    this.worker = startWorker({
      queue: QUEUE,
      agents: { [AGENT]: (result) => agent.resume(result) },
      onMessage: (message, context) => agent.hear(message, context),
      client,
      redisUrl,
      namespace,
    });
    agent.play(FIRST_SCENARIO);
  }

  /** Stops what needs the broker. The stand-ins must outlast it, and go with `close`. */
  async end(): Promise<void> {
    this.closing.abort();
    await this.agent?.stop();
    await this.worker?.close();
  }

  async close(): Promise<void> {
    await Promise.all(standInsOf(this.stage).map((standIn) => standIn.close()));
  }

  private view(): View {
    const run = this.agent?.run;
    return {
      scenarios: SCENARIOS.map(({ id, title }) => ({ id, title })),
      scenario: run?.scenario.id ?? '',
      transcript: run?.transcript ?? [],
      waitingFor: run?.waiting.size ?? 0,
      copies: this.copies,
      ...panesOf(this.stage),
    };
  }

  private async act(act: Act): Promise<void> {
    if (act.do !== 'run' && act.do !== 'run-own') await perform(this.stage, act);
    else {
      const scenario =
        act.do === 'run' ? SCENARIOS.find(({ id }) => id === act.scenario) : scenarioOfOutput(act.output);
      if (!scenario) throw new Error('There is no such scenario.');
      this.agent?.play(scenario);
    }
    this.changes.emit('change');
  }
}
