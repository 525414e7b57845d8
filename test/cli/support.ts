import { expect } from 'vitest';

export const confirm = (prompt) => ({ type: 'confirm', prompt });

export const SIGN_UP = {
  type: 'form',
  prompt: 'Sign up',
  fields: [
    { id: 'name', type: 'text', prompt: 'Name?' },
    { id: 'city', type: 'text', prompt: 'City?', validation: { required: false } },
  ],
};

export async function pending(broker, jobId = '') {
  const job = jobId && `&jobId=${jobId}`;
  return (await broker.admin.get(`/api/questions?status=pending&order=oldest${job}`)).body.data;
}

/** `askwire answer` offers whatever is pending, so each test starts with nothing. */
export async function withdrawAll(broker) {
  for (const { id } of await pending(broker)) await broker.admin.post(`/api/questions/${id}/cancel`);
}

/** Waits for the job's question, and answers it with that body. */
export async function replyIn(broker, jobId, body) {
  await expect.poll(() => pending(broker, jobId)).not.toEqual([]);
  const [question] = await pending(broker, jobId);
  if (body) await broker.admin.post(`/api/questions/${question.id}/answer`, body);
  return question;
}
