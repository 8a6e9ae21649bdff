// The listing of the chains by which one symbol depends on another.
import { parseId } from '../../model/ids.ts';
import { plural, safe } from '../../model/text.ts';
import type { Link, PathAnswer } from '../../queries/answers.ts';
import type { Listing, Section } from '../common/listing.ts';
import type { EditorView } from '../view.ts';
import { cutNotice, listing, oncePerLine, phrase, siteRow } from './rows.ts';

const nameOf = (id: string): string => parseId(id)?.qualifiedName || parseId(id)?.path || id;

const noteOf = ({ from, to, dispatch, ambiguous }: Link): string =>
  phrase([`${nameOf(from)} → ${nameOf(to)}`, dispatch && 'dispatch', ambiguous && 'ambiguous overload']);

export function listPath(view: EditorView, { from, to, chains, total, possible, complete }: PathAnswer): Listing {
  const sections = chains.map((links): Section => ({
    role: 'sites',
    title: safe([links[0]!.from, ...links.map((link) => link.to)].map(nameOf).join(' → ')),
    rows: links.map((link) => siteRow(view, link, noteOf(link))),
  }));
  const leads = total > 0 ? [] : possible.map((site) => siteRow(view, site, `possible: ${site.reason}`));
  return listing(
    `Path from ${from.qualifiedName} to ${to.qualifiedName}`,
    [
      total > 0 ? plural(total, 'shortest chain') : complete ? 'No chain' : 'No known chain',
      cutNotice(chains.length, total),
      !complete && 'May be incomplete',
    ],
    [...sections, { role: 'doubt', title: 'Possible', rows: oncePerLine(leads) }],
  );
}
