export { isWebAddress } from '../../channels/slack/config.js';
export { slackManifest } from '../../channels/slack/manifest.js';
