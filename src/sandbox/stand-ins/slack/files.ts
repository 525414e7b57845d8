import { randomUUID } from 'node:crypto';
import express, { type Router } from 'express';
import type { SentFile } from '../file.js';

/** Slack's files. Each has an address that takes only a token with `files:read`. */
export class SlackFiles {
  readonly byId = new Map<string, SentFile>();
  /** Where the stand-in listens. */
  url = '';

  add(file: SentFile): string {
    const id = `F${randomUUID()}`;
    this.byId.set(id, file);
    return id;
  }

  /** A file as events and modals give it. */
  wire(id: string): object {
    const { name, type, content } = this.byId.get(id) ?? {};
    return { id, name, mimetype: type, size: content?.length, url_private: `${this.url}/files-pri/${id}` };
  }

  routes(mayRead: (token: string | undefined) => boolean): Router {
    return express
      .Router()
      .get('/files-pri/:id', (req, res) => {
        const file = this.byId.get(req.params.id);
        if (!file) res.sendStatus(404);
        else if (mayRead(req.headers.authorization?.replace('Bearer ', '')))
          res.type(file.type).send(file.content);
        else res.type('html').send('<!DOCTYPE html><title>Sign in | Slack</title>');
      })
      .post('/upload/:id', express.raw({ type: () => true, limit: '50mb' }), async (req, res) => {
        const file = this.byId.get(req.params.id);
        if (!file) return void res.sendStatus(404);
        const posted = new Response(req.body, { headers: { 'content-type': req.get('content-type') ?? '' } });
        const parts = req.is('multipart') ? [...(await posted.formData()).values()] : [await posted.blob()];
        file.content = Buffer.from(
          await new Blob(parts.filter((part) => part instanceof Blob)).arrayBuffer(),
        );
        res.send(`OK - ${file.content.length}`);
      });
  }
}
