import express, { type Router } from 'express';
import { z } from 'zod';
import { type Account, isPhoneNumber, refuse, refusesFor, type Script } from './api.js';
import type { Calls } from './calls.js';

const urlSchema = z.url({ protocol: /^https?$/ });

const creationSchema = z.object({
  To: z.string().default(''),
  From: z.string().default(''),
  Url: z.string().optional(),
  StatusCallback: z.string().optional(),
  MachineDetection: z.enum(['Enable', 'DetectMessageEnd']).optional(),
  Timeout: z.coerce.number().int().positive().max(600).optional(),
  TimeLimit: z.coerce.number().int().positive().optional(),
});

const updateSchema = z.object({
  Url: urlSchema.optional(),
  Status: z.enum(['canceled', 'completed']).optional(),
});

/** The routes that place a call, and that redirect or end one. */
export function callsApi(account: Account, calls: Calls, script: Script): Router {
  return express
    .Router()
    .post('/Calls.json', express.urlencoded(), (req, res) => {
      const creation = creationSchema.safeParse(req.body).data;
      if (!creation) return refuse(res, 400, 20001, 'Invalid parameter');
      const refusal = refusalOf(creation, account);
      if (refusal) return refuse(res, 400, ...refusal);
      const {
        To: to,
        From: from,
        Url: url = '',
        StatusCallback: statusCallback,
        MachineDetection,
      } = creation;
      if (refusesFor(res, script.faultFor({ to, body: '' }))) return;
      const { sid } = calls.place(from, to, {
        url,
        statusCallback,
        detectsMachines: Boolean(MachineDetection),
      });
      res.status(201).json({ sid, to, from, status: 'queued' });
    })
    .post('/Calls/:sid.json', express.urlencoded(), (req, res, next) => {
      const call = calls.find(req.params.sid);
      if (!call) return next();
      const update = updateSchema.safeParse(req.body).data;
      if (!update) return refuse(res, 400, 20001, 'Invalid parameter');
      const { sid, status } = call;
      if (update.Url && status !== 'in-progress')
        return refuse(res, 400, 21220, 'Call is not in-progress. Cannot redirect.');
      // Twilio answers first, and then calls the webhooks.
      if (update.Url) calls.redirect(sid, update.Url).catch(() => {});
      else if (update.Status && status === 'ringing') calls.end(sid, 'canceled').catch(() => {});
      else if (update.Status === 'completed' && status === 'in-progress') calls.end(sid).catch(() => {});
      res.json({ sid, status: call.status });
    });
}

function refusalOf(
  { To, From, Url, StatusCallback }: z.infer<typeof creationSchema>,
  account: Account,
): [code: number, message: string] | null {
  if (!isPhoneNumber(To)) return [21211, `Invalid 'To' Phone Number: ${To}`];
  if (From !== account.number) return [21210, "'From' phone number not verified"];
  if (!urlSchema.safeParse(Url).success) return [21205, 'Invalid URL'];
  if (!urlSchema.optional().safeParse(StatusCallback).success) return [21609, 'Invalid StatusCallback URL'];
  if (account.type === 'Trial') return [21219, "'To' phone number not verified"];
  return null;
}
