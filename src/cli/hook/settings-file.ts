import { existsSync, mkdirSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { checkShape, describeProblems } from '../../model/problem.js';
import { messageOf } from '../../model/text.js';
import { readInput } from '../options.js';

const groupSchema = z.looseObject({ hooks: z.array(z.looseObject({})).optional() });
const settingsSchema = z.looseObject({ hooks: z.record(z.string(), z.array(groupSchema)).optional() });

/** The hooks of one event that share a matcher. */
export type Group = z.infer<typeof groupSchema>;
export type Settings = z.infer<typeof settingsSchema>;

/** An agent's settings, and a way to store others in their place. A missing or empty file has none. */
export function openSettings(path: string): { settings: Settings; save(changed: Settings): void } {
  const exists = existsSync(path);
  const text = exists ? readInput(path) : '';
  const save = (changed: Settings): void => {
    // Settings are often a link into a repository of dotfiles, and may hold secrets.
    const target = exists ? realpathSync(path) : path;
    const draft = `${target}.${process.pid}.tmp`;
    const json = JSON.stringify(changed, null, /^[ \t]+(?=")/m.exec(text)?.[0] ?? 2);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(draft, `${json}\n`, { mode: exists ? statSync(target).mode : 0o600 });
    renameSync(draft, target);
  };
  try {
    const settings: unknown = JSON.parse(text.trim() || '{}');
    assertSettings(settings);
    return { settings, save };
  } catch (error) {
    throw new Error(
      `${path} was left alone, since it is not valid settings in JSON. Fix it first. ${messageOf(error)}`,
    );
  }
}

/** The schema's own copy would put the keys in another order. */
function assertSettings(value: unknown): asserts value is Settings {
  const checked = checkShape(settingsSchema, value);
  if (!checked.ok) throw new Error(describeProblems(checked.problems));
}

/** The settings with these groups in place of the hooks that `isOurs` picks. What that leaves empty goes too. */
export function withHooks(
  settings: Settings,
  isOurs: (command: string) => boolean,
  added: Record<string, Group>,
): Settings {
  const others = (group: Group): Group[] => {
    const hooks = group.hooks?.filter(({ command }) => !isOurs(String(command)));
    if (hooks?.length === group.hooks?.length) return [group];
    return hooks?.length ? [{ ...group, hooks }] : [];
  };
  const before = settings.hooks ?? {};
  const events = Object.keys({ ...before, ...added }).flatMap((event) => {
    const groups = [...(before[event] ?? []).flatMap(others), ...(added[event] ? [added[event]] : [])];
    return groups.length > 0 || before[event]?.length === 0 ? [[event, groups] as const] : [];
  });
  const isEmptied = events.length === 0 && Object.keys(before).length > 0;
  if (events.length === 0 && !isEmptied) return settings;
  return { ...settings, hooks: isEmptied ? undefined : Object.fromEntries(events) };
}
