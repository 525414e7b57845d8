import { z } from 'zod';
import type { Env } from '../model/env.js';
import type { ChannelSetup } from './channel.js';
import { defineChannel } from './define.js';
import type { Transport, TransportHost } from './transport.js';

interface BuiltIn<Config> {
  name: string;
  /** The settings that it cannot do without, in words. */
  needs: string;
  /** Any of these settings turns it on. */
  switches: string[] | ((given: Env) => string[]);
  /** Reads the settings that are not blank. Each message names the setting and the fix, and never its value. */
  settings: z.ZodType<Config>;
  connect(config: Config, host: TransportHost): Transport;
}

/** What a built-in channel makes of the settings. */
export function builtIn<Config>({
  name,
  needs,
  switches,
  settings,
  connect,
}: BuiltIn<Config>): (env: Env) => ChannelSetup {
  return (env) => {
    const given = Object.fromEntries(
      Object.entries(env).map(([key, value]) => [key, value?.trim() || undefined]),
    );
    const names = Array.isArray(switches) ? switches : switches(given);
    if (!names.some((key) => given[key])) return { state: 'off', name, needs };
    const { data: config, error } = settings.safeParse(given);
    if (error)
      return { state: 'broken', name, problems: [...new Set(error.issues.map(({ message }) => message))] };
    return { state: 'ready', ...defineChannel(name, (host) => connect(config, host)) };
  };
}

/** A setting that `parse` reads. */
export function parsed<T>(
  parse: (text: string) => T | null,
  wrong: string,
  missing = wrong,
): z.ZodType<T, string> {
  return z.string(missing).transform((text, context) => {
    const value = parse(text);
    if (value === null) context.addIssue(wrong);
    return value ?? z.NEVER;
  });
}

/** Another address for a provider's API, without a slash at the end. */
export function apiUrlSchema(name: string): z.ZodType<string | undefined> {
  return z
    .url({
      protocol: /^https?$/,
      error: `${name} must be an http or https URL. Leave it out to use the provider itself.`,
    })
    .transform((url) => url.replace(/\/+$/, ''))
    .optional();
}

/** For a check across settings that should be reported beside the other problems. */
export const ALWAYS = { when: (): boolean => true };
