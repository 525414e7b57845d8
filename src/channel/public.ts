// The `askwire/channel` entry point: what an app needs to write a channel of its own.

export { describeClosure } from '../model/closure.js';
export type { Copy } from '../model/copy.js';
export { describeValue } from '../model/describe-value.js';
export { type MenuItem, menuOf } from '../model/menu.js';
export type { Question } from '../model/question.js';
export type { Field, Form, InputRequest } from '../model/request.js';
export type { Abilities, Card } from '../present/card.js';
export { plainText } from '../present/plain-text.js';
export type {
  Address,
  Channel,
  ChannelDefinition,
  ChannelHost,
  ChannelState,
  Finding,
  Sent,
} from './channel.js';
export { defineChannel } from './define.js';
export { AddressError, DeliveryError } from './errors.js';
export type { Inbox, Reply, ReplyContent, ReplyResult, Report } from './inbox.js';
export type { Destination, Inbound, IncomingFile, Transport, TransportHost } from './transport.js';
