export { appPackage } from '../../channels/teams/app-package.js';
export { appIdSchema } from '../../channels/teams/config.js';
