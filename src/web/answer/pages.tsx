import type { ComponentChildren, VNode } from 'preact';
import { type Message, type Translator, translator } from '../../messages/index.js';
import type { LinkView } from '../../protocol/questions.js';
import { readEntries, SECRET_PREFIX } from '../../reading/entries.js';
import { Attachments } from '../../ui/attachments.js';
import { FormView } from '../../ui/form/form-view.js';
import { HandOver } from '../../ui/form/hand-over.js';
import { type FormState, inLanguage } from '../../ui/form/state.js';
import { talkOf } from '../../ui/form/talk.js';
import { Brand } from '../../ui/icon.js';
import { InLanguage } from '../../ui/language.js';
import { type LateReply, News } from '../../ui/link/news.js';
import { type Onward, OnwardLinks } from '../../ui/link/onward.js';
import { LIVE_PART_ID, type PageState } from '../../ui/link/page-state.js';
import { isClosed, Standing } from '../../ui/link/standing.js';
import { Context } from '../../ui/markdown.js';
import { Notice } from '../../ui/notice.js';
import { renderPage, rootFrom } from '../../ui/page.js';
import { QuestionHeading } from '../../ui/question.js';
import { Thread } from '../../ui/thread.js';
import type { Holder } from './holder.js';

/** A link that has been opened. */
export interface Visit extends Holder {
  path: string;
  view: LinkView;
  needsTick: boolean;
  deviceKey: string;
  onward: Onward;
}

/** What the page shows of it. */
export interface Showing {
  form: FormState;
  /** The form was posted, and has come back. */
  isReturned?: boolean;
  notice?: { tone: 'info' | 'success' | 'danger'; text: Message };
  late?: LateReply;
}

export function questionPage(
  { path, slug, view, needsTick, deviceKey, onward }: Visit,
  showing: Showing,
): string {
  const { request, vote, locale } = view;
  const { notice, late, isReturned } = showing;
  const t = translator(view);
  const form = forPage(showing.form, t);
  const liveUrl = `${rootFrom(path)}a/${slug}/live`;
  const data: PageState = { liveUrl, view: { ...view, context: null }, needsTick, deviceKey, form, onward };
  const isOpen = !isClosed(view);
  const body = (
    <Sheet t={t}>
      <QuestionHeading question={view} level={1} />
      <div id={LIVE_PART_ID} class="stack">
        <News view={view} late={late} />
        {view.closure && <OnwardLinks onward={onward} />}
        <Context text={view.context} />
        <Attachments files={view.attachments} root={rootFrom(path)} />
        <Thread view={view} />
        <Standing view={view} isReturned={isReturned}>
          {(isOpen || late === 'unread') && (
            // With no script, only this takes the person back past the context
            <div class="stack" tabIndex={-1} autofocus={isReturned}>
              {!isOpen && <Notice tone="info">{t('page.closedMeanwhile')}</Notice>}
              {notice && <Notice tone={notice.tone}>{t.write(notice.text)}</Notice>}
              <FormView
                request={request}
                state={isOpen ? form : { ...form, problems: [] }}
                reading={readEntries(request, showing.form.entries, locale)}
                needsTick={needsTick && isOpen}
                hasApproved={vote !== undefined}
                isClosed={!isOpen}
                offer={view}
                talk={talkOf(view)}
                action={actionFrom(path)}
              />
              <HandOver view={view} action={actionFrom(path)} />
            </div>
          )}
        </Standing>
      </div>
    </Sheet>
  );
  return renderPage({
    path,
    title: request.prompt,
    language: t.language,
    body,
    // A closed question has the script too, which shows any input that this device has kept.
    ...(!late && { assets: ['answer.js'], data }),
  });
}

/** Never the page's own address: a post to that takes its place in the history, so Back could not return to the input. */
function actionFrom(path: string): string {
  return path.endsWith('?sent') ? '?sent-again' : '?sent';
}

/** A secret is never written into a page, so one that was typed has to be asked for again. */
function forPage(form: FormState, t: Translator): FormState {
  const typed = Object.keys(form.entries).filter(
    (name) => name.startsWith(SECRET_PREFIX) && form.entries[name]?.some(Boolean),
  );
  const again = typed.map((name) => ({
    field: name.slice(SECRET_PREFIX.length),
    rule: 'secret',
    message: t('page.secretAgain'),
  }));
  return {
    ...form,
    entries: { ...form.entries, ...Object.fromEntries(typed.map((name) => [name, []])) },
    problems: [...form.problems.map((problem) => inLanguage(problem, t)), ...again],
  };
}

/** A request whose question is not known. */
export interface Stranger {
  path: string;
  t: Translator;
}

export function unknownLinkPage(to: Stranger): string {
  return messagePage(
    to,
    to.t('page.unknownTitle'),
    to.t(to.path.startsWith('/r/') ? 'review.unknown' : 'page.unknown'),
  );
}

export function unreadablePage(to: Stranger): string {
  return messagePage(to, to.t('page.unreadableTitle'), to.t('page.unreadable'));
}

/** With no question to draw, the posted form rides along in hidden fields. Secrets are asked for afresh. */
export function unavailablePage(to: Stranger, posted: URLSearchParams | null): string {
  const kept = [...(posted ?? [])].filter(
    ([name, value]) => !(name === 'shown' ? value : name).startsWith(SECRET_PREFIX),
  );
  const { t } = to;
  const hasSecret = [...(posted ?? [])].some(
    ([name, value]) => name.startsWith(SECRET_PREFIX) && value !== '',
  );
  const sent = hasSecret ? 'secret' : posted ? 'yes' : 'no';
  return messagePage(
    to,
    t('page.downTitle', { sent }),
    t('page.down', { sent }),
    <form method={posted ? 'post' : 'get'} class="actions">
      {kept.map(([name, value]) => (
        <input type="hidden" name={name} value={value} />
      ))}
      <button type="submit" class="button primary">
        {t('page.retry')}
      </button>
    </form>,
  );
}

export function messagePage({ path, t }: Stranger, title: string, text: string, form?: VNode): string {
  const body = (
    <Sheet t={t}>
      <h1 class="prompt">{title}</h1>
      <p class="description">{text}</p>
      {form}
    </Sheet>
  );
  return renderPage({ path, title, language: t.language, body });
}

export function Sheet({ t, children }: { t: Translator; children: ComponentChildren }): VNode {
  return (
    <div class="sheet">
      <main class="card stack">
        <InLanguage of={t}>{children}</InLanguage>
      </main>
      <footer>
        <Brand />
      </footer>
    </div>
  );
}
