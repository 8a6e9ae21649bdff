// The listing of a diff: what it broke, then what changed, riskiest first.
import type { Change, DiffAnswer } from '../../gates/answers.ts';
import { parseId } from '../../model/ids.ts';
import { plural } from '../../model/text.ts';
import type { Listing, Row } from '../common/listing.ts';
import type { EditorView } from '../view.ts';
import { listing, oncePerLine, phrase, placeRow, siteRow } from './rows.ts';

function changeRow(view: EditorView, each: Change, score: number | undefined): Row {
  const { change, name, kind, file, from, column, endColumn } = each;
  const before = from === undefined ? undefined : parseId(from);
  const origin = (change === 'renamed' && before?.qualifiedName) || (change === 'moved' && before?.path);
  const note = phrase([phrase([change, origin], ' from '), !!score && `risk ${score.toFixed(2)}`]);
  return { ...placeRow(view, each, change === 'removed' ? 0 : endColumn - column, name || file, note), kind };
}

export function listChange(view: EditorView, { changes, broken, risk, possible }: DiffAnswer): Listing {
  const scores = new Map(risk.symbols.map(({ symbol, score }) => [symbol, score]));
  const changed = changes
    .toSorted((a, b) => (scores.get(b.symbol) ?? 0) - (scores.get(a.symbol) ?? 0))
    .map((change) => changeRow(view, change, scores.get(change.symbol)));
  const totals = phrase([
    `${plural(changes.length, 'symbol')} changed`,
    `${plural(broken.length, 'site')} broken`,
    risk.level !== 'none' && `${risk.level} risk${possible.length > 0 ? ' in what could be checked' : ''}`,
  ]);
  return listing(
    'Current change',
    [
      changes.length + broken.length === 0 ? 'No symbol has changed' : totals,
      possible.length > 0 && `May be incomplete: ${plural(possible.length, 'place')} could not be checked`,
    ],
    [
      { role: 'broken', title: 'Broken', rows: oncePerLine(broken.map((site) => siteRow(view, site, site.message))) },
      { role: 'symbols', title: 'Changed', rows: changed },
      { role: 'doubt', title: 'Possible', rows: possible.map((at) => placeRow(view, at, 0, at.reason, 'possible')) },
    ],
  );
}
