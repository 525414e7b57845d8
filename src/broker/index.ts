import type { BrokerHost, Notices } from '../channel/broker-host.js';
import { message } from '../messages/index.js';
import type { PeopleImport } from '../protocol/inbox.js';
import type { Stats, StatsQuery } from '../protocol/stats.js';
import type { Retry, Tries, Work } from '../store/task.js';
import { Asker } from './ask/index.js';
import { Attestations } from './attestations.js';
import { Audit } from './audit.js';
import { Access, type BuiltInKeys } from './auth/access.js';
import { InboxLinks } from './auth/inbox-links.js';
import type { Principal } from './auth/principal.js';
import { Sessions } from './auth/sessions.js';
import { SignIn } from './auth/sign-in.js';
import type { Core } from './core.js';
import { Courier } from './deliver/courier.js';
import { beginDigest } from './deliver/digests.js';
import { runDueTimers } from './deliver/timers.js';
import { AddressLinks } from './directory/address-links.js';
import { Erasures } from './directory/erasing.js';
import { Directory } from './directory/people.js';
import { importPeople } from './directory/people-import.js';
import { Policies } from './directory/policies.js';
import { StandingApprovals } from './directory/standing.js';
import { Webhooks } from './directory/webhooks.js';
import { Workflows } from './directory/workflows.js';
import { EventFeed } from './events/feed.js';
import type { EventHub } from './events/hub.js';
import { postEvent } from './events/posts.js';
import { Files } from './files/index.js';
import { Jobs } from './query/jobs.js';
import { Questions } from './query/questions.js';
import { statsOf } from './query/stats.js';
import { Threads } from './query/threads.js';
import { WebInbox } from './query/web-inbox.js';
import { ChannelReplies } from './reply/by-channel.js';
import { InboxReview } from './reply/by-inbox.js';
import { Answering } from './reply/by-key.js';
import { LinkHolders } from './reply/by-link.js';
import { LinkedReview, type WayOn, wayOnFrom } from './reply/by-review-link.js';
import { ReviewLinks } from './reply/review-links.js';
import { postMessage } from './resume/messages.js';
import { Resumes } from './resume/resumes.js';

/** All of askwire's rules, behind one object for the routes, pages and workers to call. */
export class Broker {
  readonly access: Access;
  readonly sessions: Sessions;
  readonly signIn: SignIn | undefined;
  readonly inboxLinks: InboxLinks;
  readonly addressLinks: AddressLinks;
  readonly webInbox: WebInbox;
  readonly inboxReview: InboxReview;
  readonly asker: Asker;
  readonly questions: Questions;
  readonly threads: Threads;
  readonly answering: Answering;
  readonly links: LinkHolders;
  readonly feed: EventFeed;
  readonly jobs: Jobs;
  readonly directory: Directory;
  readonly policies: Policies;
  readonly standing: StandingApprovals;
  readonly webhooks: Webhooks;
  readonly workflows: Workflows;
  readonly resumes: Resumes;
  readonly courier: Courier;
  readonly attestations: Attestations;
  readonly files: Files;
  readonly audit: Audit;
  readonly erasures: Erasures;

  constructor(
    private readonly core: Core,
    hub: EventHub,
    keys: BuiltInKeys,
  ) {
    this.access = new Access(core, keys);
    this.sessions = new Sessions(core, this.access);
    this.signIn = core.signIn && new SignIn(core, this.sessions, core.signIn);
    this.inboxLinks = new InboxLinks(core);
    this.addressLinks = new AddressLinks(core);
    this.webInbox = new WebInbox(core, hub);
    this.inboxReview = new InboxReview(core);
    this.asker = new Asker(core);
    this.questions = new Questions(core, hub);
    this.threads = new Threads(core, hub);
    this.answering = new Answering(core);
    this.links = new LinkHolders(core, hub);
    this.feed = new EventFeed(core, hub);
    this.jobs = new Jobs(core);
    this.directory = new Directory(core);
    this.policies = new Policies(core);
    this.standing = new StandingApprovals(core);
    this.webhooks = new Webhooks(core);
    this.workflows = new Workflows(core);
    this.resumes = new Resumes(core);
    this.courier = new Courier(core);
    this.attestations = new Attestations(core);
    this.files = new Files(core);
    this.audit = new Audit(core);
    this.erasures = new Erasures(core);
  }

  /** The broker's end of one channel. */
  endOf(channel: string): Pick<BrokerHost, 'inbox' | 'notices' | 'files'> {
    const inbox = new ChannelReplies(this.core, channel);
    const notices: Notices = {
      reply: (reply, envelope) => inbox.replyAndTell(reply, envelope),
      replyToMany: (batch) => inbox.replyToMany(batch),
      reviewLink: (copyIds) => new ReviewLinks(this.core).create(copyIds),
      beginDigest: (oldest, copies) => beginDigest(this.core, oldest, copies),
      noteListed: (copyIds) => inbox.noteListed(copyIds),
      queue: (notice) => this.core.store.addTask({ kind: 'notice', channel, notice }),
      regionOf: (from) => inbox.memberAt(from),
      greet: async ({ from, room }, token) =>
        token
          ? this.addressLinks.redeem(channel, token, room ? null : `${channel}:${from}`)
          : message('address.yours', { address: `${channel}:${room ?? from}` }),
      recognize: (from, emails) => this.addressLinks.recognize(channel, from, emails),
      region: this.core.region,
    };
    return { inbox, notices, files: this.files };
  }

  openReview(token: string): Promise<LinkedReview | null> {
    return LinkedReview.open(this.core, this.links, token);
  }

  wayOnFrom(listName: string, token: string): Promise<WayOn | null> {
    return wayOnFrom(this.core, listName, token);
  }

  importPeople(caller: Principal, csv: string, store: boolean): Promise<PeopleImport> {
    return importPeople(this.core, caller, csv, store);
  }

  stats(query: StatsQuery): Promise<Stats> {
    return statsOf(this.core, query);
  }

  /** Throws unless Redis answers. */
  checkReady(): Promise<void> {
    return this.core.store.ping();
  }

  /** The workers' handler. */
  work(work: Work, tries: Tries): Promise<Retry | null> {
    if (work.kind === 'notice') return this.courier.notify(work, tries);
    if (work.kind === 'post-message') return postMessage(this.core, work, tries);
    if (work.kind === 'post-event') return postEvent(this.core, work, tries);
    return work.kind === 'post-outcome'
      ? this.resumes.post(work.questionId, tries)
      : this.courier.carry(work, tries);
  }

  /** The timers' handler. */
  runDueTimers(questionId: string): Promise<void> {
    return runDueTimers(this.core, questionId);
  }
}
