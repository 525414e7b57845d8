import { z } from 'zod';

/** A workflow as it was declared. `parseWorkflow` checks the inputs. Other top-level fields are ignored. */
export const workflowBodySchema = z.object({
  purpose: z.string().nullish(),
  description: z.string().nullish(),
  supplementaryMaterials: z.unknown().optional(),
  inputRequirements: z.array(z.unknown()).nullish(),
  inputs: z.record(z.string(), z.unknown()).nullish(),
  /** Cross-field checks, as on a form. */
  rules: z.array(z.unknown()).nullish(),
});
export type WorkflowBody = z.infer<typeof workflowBodySchema>;

export const workflowSchema = workflowBodySchema.extend({ name: z.string() });
export type Workflow = z.infer<typeof workflowSchema>;
