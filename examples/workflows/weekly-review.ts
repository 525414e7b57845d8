import { onAsked, runExample } from './example.js';

await runExample('weekly-review', async (askwire) => {
  const result = await askwire.collect({ workflow: 'weekly-review' }, { onAsked });
  if (result.status !== 'answered') throw new Error(`No review this week: the form was ${result.status}.`);

  // A real agent would now start its model with this as the system prompt.
  console.log(result.agentContext);
});
