import { z } from 'zod';
import { keysFor, reachOf } from '../broker/auth/principal.js';
import { writtenRequestSchema } from '../model/written-request.js';
import { askBodySchema } from '../protocol/asking.js';
import { errorEnvelopeSchema } from '../protocol/common.js';
import { BYTES } from '../protocol/files.js';
import { type Route, routes } from '../protocol/routes.js';
import { POSTS } from '../protocol/webhooks.js';
import { SCHEMA_NAMES } from './schema-names.js';

/** The named schemas that the document refers to. Writing one out can add those inside it. */
const referred = new Map<string, z.core.$ZodType>();

/** OpenAPI writes each key of an object in a query as a parameter of its own. */
const METADATA_FIELDS = z.record(z.string().regex(/^metadata\..+/), z.string());

/** The JSON Schema, with a reference wherever a named schema appears inside it. */
function jsonSchemaOf(schema: z.core.$ZodType, definedAs?: string): Record<string, unknown> {
  // The route leaves `request` to `parseRequest`, and this is the shape that takes.
  const isAskBody = definedAs && schema === askBodySchema;
  const written = isAskBody ? askBodySchema.extend({ request: writtenRequestSchema }) : schema;
  const { $schema: _dialect, ...json } = z.toJSONSchema(written, {
    io: 'input',
    unrepresentable: 'any',
    override: ({ zodSchema, jsonSchema }) => {
      const name = SCHEMA_NAMES.get(zodSchema);
      if (!name || name === definedAs) return;
      referred.set(name, zodSchema);
      for (const key of Object.keys(jsonSchema)) delete jsonSchema[key];
      jsonSchema.$ref = `#/components/schemas/${name}`;
    },
  });
  return json;
}

function contentOf(schema: NonNullable<Route['response']>): object {
  return typeof schema === 'string'
    ? { [schema]: { schema: { type: 'string', format: schema === BYTES ? 'binary' : undefined } } }
    : { 'application/json': { schema: jsonSchemaOf(schema) } };
}

function parametersOf({ path, query, idempotent, response }: Route): object[] {
  const text = { type: 'string' };
  return [
    ...[...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
      name,
      in: 'path',
      required: true,
      schema: text,
    })),
    ...Object.entries(query?.shape ?? {}).map(([name, schema]) => ({
      name,
      in: 'query',
      required: !z.safeParse(schema, undefined).success,
      schema: jsonSchemaOf(name === 'metadata' ? METADATA_FIELDS : schema),
    })),
    ...(idempotent ? [{ name: 'Idempotency-Key', in: 'header', schema: text }] : []),
    ...(response === 'text/event-stream' ? [{ name: 'Last-Event-ID', in: 'header', schema: text }] : []),
  ];
}

function operationOf(operationId: string, route: Route): object {
  const { summary, action, response, creates, idempotent, passesOn } = route;
  const body = route.body ?? (route.takesFile && BYTES);
  const success = (description: string): object => ({
    description,
    content: response && contentOf(response),
  });
  return {
    operationId,
    summary,
    description: action !== 'none' && !reachOf('agent', action) ? `Needs ${keysFor(action)}.` : undefined,
    security: action === 'none' ? [] : [{ key: [] }],
    parameters: parametersOf(route),
    requestBody: body && { required: true, content: contentOf(body) },
    responses: {
      [response ? (creates ? 201 : 200) : 204]: success(creates ? 'Created' : 'Done'),
      ...(creates && idempotent && { 200: success('A retry: what the first call made') }),
      ...(passesOn && { 202: success('Nothing was recorded, and the words went to the agent') }),
      default: { description: 'An error', content: contentOf(errorEnvelopeSchema) },
    },
  };
}

function postOperationOf({ summary, body }: (typeof POSTS)[keyof typeof POSTS]): object {
  return {
    summary,
    description: "Signed by Standard Webhooks, and sent with the webhook's own headers.",
    parameters: ['webhook-id', 'webhook-timestamp', 'webhook-signature'].map((name) => ({
      name,
      in: 'header',
      required: true,
      schema: { type: 'string' },
    })),
    requestBody: { required: true, content: contentOf(body) },
    responses: {
      '2XX': { description: 'Taken' },
      410: { description: 'Refused for good' },
      default: { description: 'Tried again later, under the same webhook-id' },
    },
  };
}

export function openApiDocument(version: string, publicUrl: string): object {
  const paths: Record<string, object> = {};
  for (const [name, route] of Object.entries<Route>(routes)) {
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(name, route) };
  }
  const posts = Object.entries(POSTS).map(([use, post]) => [use, { post: postOperationOf(post) }]);
  const schemas = Array.from(referred, ([name, schema]) => [name, jsonSchemaOf(schema, name)]);
  return {
    openapi: '3.1.0',
    info: { title: 'askwire', version, license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url: publicUrl }],
    paths,
    webhooks: Object.fromEntries(posts),
    components: {
      schemas: Object.fromEntries(schemas),
      securitySchemes: { key: { type: 'http', scheme: 'bearer' } },
    },
  };
}
