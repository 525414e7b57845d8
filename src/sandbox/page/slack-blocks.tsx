import type { VNode } from 'preact';
import { type Block, controlsOf } from '../stand-ins/slack/block-kit.js';
import type { SlackModalView, SurfaceView } from '../view.js';
import { SlackText } from './mrkdwn.js';
import { SlackControl } from './slack-control.js';

interface BlocksProps extends Partial<Pick<SlackModalView, 'entries' | 'errors'>> {
  blocks: Block[];
  surface: SurfaceView;
}

/** Draws the Block Kit that the real Slack channel sent. */
export function SlackBlocks({ blocks, surface, entries, errors }: BlocksProps): VNode {
  return (
    <div class="blocks">
      {blocks.map((block, index) => {
        const blockId = block.block_id ?? String(index);
        const label = block.type === 'input' ? block.label.text : undefined;
        return (
          <div key={blockId} class={`block block-${block.type}`}>
            <BlockText block={block} />
            {controlsOf(block).map((control) => (
              <SlackControl
                key={control.action_id}
                {...{ control, surface, blockId, label }}
                entry={entries?.[blockId]}
              />
            ))}
            {block.type === 'input' && block.hint && (
              <p class="hint">
                <SlackText {...block.hint} />
              </p>
            )}
            {errors?.[blockId] && (
              <p class="slack-error" role="alert">
                {errors[blockId]}
              </p>
            )}
          </div>
        );
      })}
    </div>
  );
}

function BlockText({ block }: { block: Block }): VNode {
  const texts = textsOf(block);
  return (
    <>
      {texts.map((text) => (
        <p>
          <SlackText {...text} />
        </p>
      ))}
    </>
  );
}

function textsOf(block: Block): Parameters<typeof SlackText>[0][] {
  switch (block.type) {
    case 'header':
      return [block.text];
    case 'section':
      return [block.text, ...(block.fields ?? [])];
    case 'context':
      return block.elements;
    case 'input':
      return [block.label];
    default:
      return [];
  }
}
