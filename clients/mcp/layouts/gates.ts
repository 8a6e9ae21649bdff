// The answers of the gates, as an agent reads them. It asks after each edit, so a clean one is a few lines.
import type { Change, CheckAnswer, DiffAnswer, Doubt, RuleResult } from '../../../server/gates/answers.ts';
import type { Layout, Row } from '../pages.ts';
import { excerpt, nameOf, phrase, plainRows, row } from '../rows.ts';

const short = (revision: string | null) => revision?.replace(/^([\da-f]{10})[\da-f]+$/, '$1');

const doubtRow = (doubt: Doubt, rule?: string): Row => row(doubt, [rule, doubt.reason]);

function changeRow(each: Change, score: number | undefined): Row {
  const { change, kind, name, from, also } = each;
  const was = from && (change === 'moved' ? from.slice(0, from.indexOf('::')) : nameOf(from));
  return row(each, [
    `${change} ${kind} ${name}`.trim(),
    was !== undefined && was !== name && `was ${was}`,
    also && `and its ${also}`,
    !!score && `risk ${score.toFixed(2)}`,
  ]);
}

export function diffLayout({ base, head, files, changes, broken, risk, possible, complete }: DiffAnswer): Layout {
  const scores = new Map(risk.symbols.map(({ symbol, score }) => [symbol, score]));
  const riskiest = changes.toSorted((a, b) => (scores.get(b.symbol) ?? 0) - (scores.get(a.symbol) ?? 0));
  return {
    head: {
      base: short(base),
      head: short(head),
      summary: { files: files.length, changes: changes.length, broken: broken.length },
      risk: risk.level + (complete ? '' : ', of what could be checked'),
    },
    complete,
    lists: {
      broken: { rows: broken.map((site) => row(site, [site.message], excerpt(site))) },
      possible: { rows: possible.map((doubt) => doubtRow(doubt)), brief: 400 },
      changes: { rows: riskiest.map((change) => changeRow(change, scores.get(change.symbol))), brief: 300 },
    },
  };
}

const ruleText = ({ name, kind, severity, verdict, reason }: RuleResult): string =>
  phrase([`${name} (${kind}, ${severity}): ${verdict}`, reason]);

export function checkLayout({ base, head, rules, faults, possible, complete, failed }: CheckAnswer): Layout {
  const found = (key: 'violations' | 'existing') =>
    rules.flatMap((rule) => rule[key].map((at) => row(at, [`${rule.name}: ${at.message}`])));
  const open = rules.flatMap((rule) => rule.possible.map((doubt) => doubtRow(doubt, rule.name)));
  return {
    head: { base: short(base), head: short(head), failed },
    complete,
    lists: {
      rules: { rows: plainRows(rules.map(ruleText)) },
      violations: { rows: found('violations') },
      faults: { rows: faults.map((fault) => row({ ...fault, column: 1 }, [fault.message])) },
      possible: { rows: [...possible.map((doubt) => doubtRow(doubt)), ...open], brief: 1000 },
      existing: { rows: found('existing'), brief: 0 },
    },
  };
}
