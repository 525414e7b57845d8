// The `askwire/server` entry point.

export { SettingsError } from './settings.js';
export { type RunningServer, type ServerOptions, startServer } from './start.js';
