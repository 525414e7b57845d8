import { writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { packageVersion } from '../sdk/package-version.js';
import { loadEnvironment } from './environment.js';
import { inline } from './output.js';

const MAX_NAME = 30;

export function addTeams(program: Command): void {
  program
    .command('teams')
    .description('set up the Microsoft Teams app')
    .command('package')
    .description("write the app's zip, to upload in Teams")
    .argument('[file]', 'where to write it', 'askwire-teams.zip')
    .option('--app-id <id>', "the bot's Microsoft App ID (default: TEAMS_APP_ID)")
    .option('--url <url>', "the broker's public https address (default: ASKWIRE_PUBLIC_URL)")
    .option('--name <name>', "the app's name in Teams", 'askwire')
    .action(async (file: string, given: { appId?: string; url?: string; name: string }) => {
      const { appIdSchema, appPackage } = await import('../server/teams-package.js');
      const env = loadEnvironment();
      const { data: appId } = appIdSchema.safeParse((given.appId ?? env.TEAMS_APP_ID)?.trim());
      const publicUrl = (given.url ?? env.ASKWIRE_PUBLIC_URL ?? '').trim().replace(/\/+$/, '');
      const name = given.name.trim();
      if (!appId) throw new Error("Give the bot's Microsoft App ID, a GUID, as --app-id or TEAMS_APP_ID.");
      if (!URL.canParse(publicUrl) || !/^https:\/\/[^?#@\s]+$/.test(publicUrl))
        throw new Error(
          'Give an https address, such as https://ask.example.com, as --url or ASKWIRE_PUBLIC_URL.',
        );
      if (!name || name.length > MAX_NAME) throw new Error(`--name must have 1 to ${MAX_NAME} characters.`);
      // Teams takes a version of three numbers, which must not start with a zero.
      const version = packageVersion().replace(/^\d+/, (major) => String(Number(major) + 1));
      await writeFile(file, appPackage({ appId, name, publicUrl, version }));
      console.log(`Wrote ${inline(file)}. Upload it in Teams, under Apps, Manage your apps.`);
      console.log(`The bot's messaging endpoint must be ${inline(publicUrl)}/channels/teams/messages`);
    });
}
