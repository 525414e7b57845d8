import type { VNode } from 'preact';
import { type Attachment, isPicture } from '../model/file.js';
import { Icon } from './icon.js';
import { useTranslator } from './language.js';

interface AttachmentsProps {
  files: Attachment[] | undefined;
  /** The way to the server's root, on askwire's own pages. They load no picture from another name for the server. */
  root?: string;
}

/** Pictures show in place, and any other file is a link to download it. */
export function Attachments({ files, root }: AttachmentsProps): VNode | null {
  const t = useTranslator();
  if (!files?.length) return null;
  return (
    <ul class="attachments">
      {files.map((file) => {
        const url = root === undefined ? file.url : root + file.url.slice(file.url.lastIndexOf('/f/') + 1);
        return (
          <li key={url}>
            <a href={url} target="_blank" rel="noreferrer">
              {isPicture(file) && <img src={url} alt="" referrerpolicy="no-referrer" />}
              <span class="attachment">
                <Icon name="clip" />
                <bdi class="file-name">{file.name}</bdi>
                <span class="hint">{t.write({ bytes: file.size })}</span>
              </span>
            </a>
          </li>
        );
      })}
    </ul>
  );
}
