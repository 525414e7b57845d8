import type { VNode } from 'preact';

/** Characters that reorder or hide text, so that code could read differently from how it runs. */
const UNSEEN = /[\u200b\u202a-\u202e\u2066-\u2069]/g;

export function revealed(code: string): string {
  return code.replace(UNSEEN, (char) => `<U+${char.charCodeAt(0).toString(16).toUpperCase()}>`);
}

export function isDiff(text: string): boolean {
  return /^(?:diff --git |--- .*\r?\n\+\+\+ |@@ -\d)/.test(text);
}

/** Long lines wrap, so that nothing to be approved lies out of sight. */
export function CodeBlock({ code, language = '' }: { code: string; language?: string }): VNode {
  const text = revealed(code.replace(/\r?\n$/, ''));
  if (!/^(?:diff|patch)\b/i.test(language) && !isDiff(text)) {
    return (
      <pre class="code">
        <code>{text}</code>
      </pre>
    );
  }
  const lines = text.split(/\r?\n/);
  return (
    <pre class="code diff">
      <code>
        {lines.map((line, index) => (
          <span class={kindOf(lines, index)}>{`${line}\n`}</span>
        ))}
      </code>
    </pre>
  );
}

function kindOf(lines: string[], index: number): string | undefined {
  const starts = (offset: number, mark: string): boolean => lines[index + offset]?.startsWith(mark) ?? false;
  // A removed SQL comment starts with dashes too, so a file's header must come as a pair.
  const isHeader = (starts(0, '--- ') && starts(1, '+++ ')) || (starts(0, '+++ ') && starts(-1, '--- '));
  if (isHeader || starts(0, 'diff ') || starts(0, 'index ')) return 'file';
  if (starts(0, '@@')) return 'hunk';
  if (starts(0, '+')) return 'added';
  return starts(0, '-') ? 'removed' : undefined;
}
