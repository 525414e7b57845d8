import type { ComponentChildren, VNode } from 'preact';
import type { LinkView } from '../../protocol/questions.js';
import { readEntries, SECRET_PREFIX } from '../../ui/form/entries.js';
import { FormView } from '../../ui/form/form-view.js';
import type { FormState } from '../../ui/form/state.js';
import { Brand } from '../../ui/icon.js';
import { LIVE_PART_ID, type PageState } from '../../ui/link/page-state.js';
import { isClosed, type LateReply, Standing } from '../../ui/link/standing.js';
import { Context } from '../../ui/markdown.js';
import { Notice } from '../../ui/notice.js';
import { renderPage, rootFrom } from '../../ui/page.js';
import { QuestionHeading } from '../../ui/question.js';

/** A link that has been opened. */
export interface Visit {
  path: string;
  token: string;
  view: LinkView;
  needsTick: boolean;
}

/** What the page shows of it. */
export interface Showing {
  form: FormState;
  /** Why a posted form came back. */
  notice?: { tone: 'info' | 'danger'; text: string };
  late?: LateReply;
}

export function questionPage({ path, token, view, needsTick }: Visit, showing: Showing): string {
  const { request, closure, locale } = view;
  const { notice, late } = showing;
  const form = withoutSecrets(showing.form);
  const liveUrl = `${rootFrom(path)}a/${token}/live`;
  const data: PageState = { liveUrl, view: { ...view, context: null }, needsTick, form };
  const body = (
    <Sheet>
      <QuestionHeading question={view} level={1} />
      <Context text={view.context} />
      <div id={LIVE_PART_ID}>
        <Standing view={view} late={late} isReturned={notice !== undefined}>
          {notice && <Notice tone={notice.tone}>{notice.text}</Notice>}
          {!isClosed(view) && (
            <FormView
              request={request}
              state={form}
              reading={readEntries(request, showing.form.entries, locale)}
              needsTick={needsTick}
              hasApproved={closure?.kind === 'voted'}
            />
          )}
        </Standing>
      </div>
    </Sheet>
  );
  return renderPage({
    path,
    title: request.prompt,
    body,
    ...(!isClosed(view) && { assets: ['answer.js'], data }),
  });
}

/** A secret is never written into a page, so one that was typed has to be asked for again. */
function withoutSecrets(form: FormState): FormState {
  const typed = Object.keys(form.entries).filter(
    (name) => name.startsWith(SECRET_PREFIX) && form.entries[name]?.some(Boolean),
  );
  const again = typed.map((name) => ({
    field: name.slice(SECRET_PREFIX.length),
    rule: 'secret',
    message: 'Enter this again. A secret is not kept between tries.',
  }));
  return {
    ...form,
    entries: { ...form.entries, ...Object.fromEntries(typed.map((name) => [name, []])) },
    problems: [...form.problems, ...again],
  };
}

export function unknownLinkPage(path: string): string {
  return messagePage(
    path,
    'This link does not lead to a question',
    <p class="description">
      It may have been cut short on its way, so check that you have all of it. If you do, the question has
      been erased, and there is nothing left to answer.
    </p>,
  );
}

export function unreadablePage(path: string): string {
  return messagePage(
    path,
    'That could not be read',
    <p class="description">
      Nothing was recorded. Go back, shorten your answer if it is very long, and send it again.
    </p>,
  );
}

/** With no question to draw, the posted form rides along in hidden fields. Secrets are asked for afresh. */
export function unavailablePage(path: string, posted: URLSearchParams | null): string {
  const kept = [...(posted ?? [])].filter(
    ([name, value]) => !(name === 'shown' ? value : name).startsWith(SECRET_PREFIX),
  );
  return messagePage(
    path,
    posted ? 'Your answer may not have been recorded' : 'The question cannot be shown just now',
    <>
      <p class="description">
        The server has a problem. {posted && 'What you entered is kept on this page. '}Try again in a moment.
      </p>
      <form method={posted ? 'post' : 'get'} class="actions">
        {kept.map(([name, value]) => (
          <input type="hidden" name={name} value={value} />
        ))}
        <button type="submit" class="button primary">
          Try again
        </button>
      </form>
    </>,
  );
}

function messagePage(path: string, title: string, message: VNode): string {
  const body = (
    <Sheet>
      <h1 class="prompt">{title}</h1>
      {message}
    </Sheet>
  );
  return renderPage({ path, title, body });
}

function Sheet({ children }: { children: ComponentChildren }): VNode {
  return (
    <div class="sheet">
      <main class="card stack">{children}</main>
      <footer>
        <Brand />
      </footer>
    </div>
  );
}
