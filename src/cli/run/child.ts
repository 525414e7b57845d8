import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { exitCodeOf } from '../exit.js';

const BROKER_SECRET =
  /^(?:ASKWIRE_.*(?:KEY|SECRET|TOKEN|PASSWORD|REDIS).*|REDIS_(?:URL|PASSWORD)|SLACK_(?:BOT_TOKEN|APP_TOKEN|SIGNING_SECRET)|TEAMS_APP_SECRET|TELEGRAM_(?:BOT_TOKEN|WEBHOOK_SECRET)|OIDC_CLIENT_SECRET|TWILIO_(?:ACCOUNT_SID|AUTH_TOKEN)|SMTP_URL|IMAP_URL|EMAIL_OAUTH_(?:CLIENT_SECRET|REFRESH_TOKEN)|EMAIL_INBOUND_SECRET)$/i;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'] as const;
const HAS_GROUPS = process.platform !== 'win32';

export interface Child extends Pick<ChildProcessByStdio<Writable, Readable, null>, 'stdin' | 'stdout'> {
  exitCode: Promise<number>;
}

/** Starts the program without the broker's secrets, and passes signals on to it. */
export async function startChild(command: string, args: string[], jobId: string): Promise<Child> {
  const inherited = Object.entries(process.env).filter(([name]) => !BROKER_SECRET.test(name));
  const child = spawn(command, args, {
    stdio: ['pipe', 'pipe', 'inherit'],
    // Python would hold a tag in its buffer, and wait for ever for the answer.
    env: { PYTHONUNBUFFERED: '1', ...Object.fromEntries(inherited), ASKWIRE_JOB_ID: jobId },
    // In a group of its own, it gets a Ctrl-C once: from us, and not from the terminal too.
    detached: HAS_GROUPS,
  });
  const send = (signal: NodeJS.Signals): void => {
    try {
      if (child.pid) process.kill(HAS_GROUPS ? -child.pid : child.pid, signal);
    } catch {
      // It has exited already.
    }
  };
  for (const signal of SIGNALS) process.on(signal, send);
  process.stdout.on('error', () => send('SIGTERM'));
  // A program that has closed its input wants no more responses.
  child.stdin.on('error', () => {});

  const exitCode = new Promise<number>((resolve) =>
    child.once('exit', (code, signal) => {
      for (const name of SIGNALS) process.off(name, send);
      resolve(signal ? exitCodeOf(signal) : (code ?? 1));
    }),
  );
  await once(child, 'spawn').catch((error: NodeJS.ErrnoException) => {
    const isMissing = error.code === 'ENOENT';
    process.exitCode = isMissing ? 127 : 126;
    throw new Error(`Could not run ${command}: ${isMissing ? 'it was not found' : error.code}.`);
  });
  return { stdin: child.stdin, stdout: child.stdout, exitCode };
}
