import type { Command } from 'commander';

const MAX_NAME = 35;

export function addSlack(program: Command): void {
  program
    .command('slack')
    .description('set up the Slack app')
    .command('manifest')
    .description('print an app manifest to paste at https://api.slack.com/apps')
    .option('--url <url>', "the broker's public https address, to use HTTP in place of Socket Mode")
    .option('--name <name>', "the app's name in Slack", 'askwire')
    .action(async ({ url, name }: { url?: string; name: string }) => {
      const { isWebAddress, slackManifest } = await import('../server/slack-manifest.js');
      if (url !== undefined && !(isWebAddress(url) && /^https:\/\/[^?#\s]+$/.test(url)))
        throw new Error(
          '--url must be an https address, such as https://ask.example.com. Leave it out for Socket Mode.',
        );
      if (!name.trim() || name.length > MAX_NAME)
        throw new Error(`--name must have 1 to ${MAX_NAME} characters.`);
      console.log(JSON.stringify(slackManifest({ name, publicUrl: url }), null, 2));
    });
}
