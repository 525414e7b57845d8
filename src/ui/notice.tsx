import type { ComponentChildren, VNode } from 'preact';
import { Icon } from './icon.js';

interface NoticeProps {
  tone: 'info' | 'success' | 'warning' | 'danger';
  children: ComponentChildren;
}

/** A message in a tinted box. Screen readers announce a warning or a danger at once. */
export function Notice({ tone, children }: NoticeProps): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === 'warning' || tone === 'danger' ? 'alert' : 'status'}>
      <Icon name={tone === 'success' ? 'check' : 'alert'} />
      <div>{children}</div>
    </div>
  );
}
