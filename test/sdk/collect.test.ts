import { describe, expect, it } from 'vitest';
import { useBroker } from './with-broker.js';

const world = useBroker();

const FORM = {
  type: 'form',
  prompt: 'Set up the analysis',
  fields: [
    { id: 'file', type: 'text', prompt: 'Which file?' },
    { id: 'header', type: 'confirm', prompt: 'Has it a header?' },
    { id: 'token', type: 'text', prompt: 'Token?', secret: true },
  ],
};
const FIRST = { value: { file: 'typo.csv', header: false, token: 'hunter2' } };
const check = async ({ file }) => ({ file: file !== 'data.csv' && `There is no file ${file}.` });

describe('collect', () => {
  it('asks again for only the failing field, with the message', async () => {
    const { askwire, answering, questions } = world();
    const result = await askwire.collect(FORM, {
      check,
      onAsked: answering(FIRST, { value: { file: 'data.csv' } }),
    });
    expect(result.value).toEqual({ file: 'data.csv', header: false, token: 'hunter2' });
    const [, { request }] = await questions();
    expect(request.values).toEqual({ header: false, token: '***' });
    expect(request.fields[0].description).toBe('There is no file typo.csv.');
  });

  it('gives up after three rounds', async () => {
    const { askwire, answering, questions } = world();
    const onAsked = answering(FIRST, { value: { file: 'b' } }, { value: { file: 'c' } });
    await expect(askwire.collect(FORM, { check, onAsked })).rejects.toMatchObject({
      code: 'check_failed',
      message: 'Gave up after 3 rounds. file: There is no file c.',
      details: [{ field: 'file' }],
    });
    expect(await questions()).toHaveLength(3);
  });

  it('checks known values, and lets no mode settle the repeat', async () => {
    const { askwire, answering, jobId } = world();
    await askwire.jobs.put(jobId, { mode: 'autonomous' });
    const fields = [{ ...FORM.fields[0], defaultValue: 'typo.csv' }];
    const form = { ...FORM, fields, importance: 'minor', values: { file: 'typo.csv' } };
    const result = await askwire.collect(form, { check, onAsked: answering({ dismiss: true }) });
    expect(result).toMatchObject({ status: 'cancelled', reason: 'dismissed' });
  });

  it('replays all its rounds under one key', async () => {
    const { askwire, answering } = world();
    const options = { check, idempotencyKey: 'collect-1' };
    const first = await askwire.collect(FORM, {
      ...options,
      onAsked: answering(FIRST, { value: { file: 'data.csv' } }),
    });
    expect(await askwire.collect(FORM, options)).toEqual(first);
  });

  it('refuses a check that names no field', async () => {
    const form = { ...FORM, values: FIRST.value };
    await expect(world().askwire.collect(form, { check: () => ({ flie: 'No.' }) })).rejects.toThrow('"flie"');
  });

  it.each([false, 'No.', new Error('No.')])('takes no check that returns %s for a pass', async (verdict) => {
    const form = { ...FORM, values: FIRST.value };
    await expect(world().askwire.collect(form, { check: () => verdict })).rejects.toThrow('for each field');
  });

  it("gives a workflow's context with the values that passed", async () => {
    const { askwire, admin, answering } = world();
    await admin.workflows.put('analysis', { purpose: 'Analyse a file', inputRequirements: FORM.fields });
    const result = await askwire.collect(
      { workflow: 'analysis', values: { token: 'hunter2' } },
      {
        check,
        onAsked: answering({ value: { file: 'typo.csv', header: true } }, { value: { file: 'data.csv' } }),
      },
    );
    expect(result).toMatchObject({
      reason: 'person',
      value: { file: 'data.csv', header: true, token: 'hunter2' },
    });
    expect(result.agentContext).toContain('data.csv');
    expect(result.agentContext).not.toContain('typo.csv');
  });
});
