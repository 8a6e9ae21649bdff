// The report of each gate's answer.
import type {
  AuditAnswer,
  BrokenSite,
  Change,
  CheckAnswer,
  Detector,
  DiffAnswer,
  Finding,
  RuleResult,
  SymbolRisk,
  Verdict,
} from '../../../server/gates/answers.ts';
import { CONFIG_FILE } from '../../../server/model/paths.ts';
import { plural, shortName } from '../text/style.ts';
import { doubtSection, type Item, type Report, type Section } from './report.ts';

const DETECTORS: Record<Detector, string> = {
  'contract-erosion': 'A site that was bound no longer is.',
  'test-tampering': 'A symbol changed, and a test stopped reaching it.',
  'assertion-removal': 'A symbol changed, and its test lost assertions.',
  'dead-on-arrival': 'Only tests use a new symbol.',
};
const VERDICTS: Verdict[] = ['violated', 'inconclusive', 'skipped', 'satisfied'];
const UNSEEN = 'Could not be checked';

const short = (revision: string): string => revision.replace(/^([\da-f]{10})[\da-f]+$/, '$1');

const range = ({ base, head }: { base: string | null; head: string }): string =>
  base === null ? short(head) : `${short(base)} → ${short(head)}`;

const caveat = ({ possible }: { possible: unknown[] }): string =>
  possible.length > 0 ? `; incomplete: ${plural(possible.length, 'place')} could not be checked` : '';

const inConfig = (line: number) => ({ file: CONFIG_FILE, line, column: 1 });

function changeItem(change: Change): Item {
  const { from, also, kind, name } = change;
  const origin = from && change.change === 'moved' ? from.slice(0, from.indexOf('::')) : from && shortName(from);
  const was = origin && origin !== name ? `, was ${origin}` : '';
  return { at: change, label: change.change, text: `${kind} ${name}${was}${also ? `, and its ${also} changed` : ''}` };
}

const brokenItem = (site: BrokenSite): Item => ({
  at: site,
  text: site.message,
  detail: site.context,
  result: { rule: 'broken-site', level: 'error' },
});

function riskItem({ name, change, score, reach, renamedConsumers, factors, flows, tests }: SymbolRisk): Item {
  const flow =
    flows[0] && `${plural(flows.length, 'flow')}, led by ${shortName(flows[0])} (${factors.flowCriticality})`;
  const parts = [
    `reaches ${plural(reach, 'symbol')}`,
    renamedConsumers > 0 && `${renamedConsumers} under another name`,
    flow,
    tests.length > 0 ? plural(tests.length, 'test') : 'no test',
  ];
  return { label: score.toFixed(2), text: `${name} (${change}): ${parts.filter(Boolean).join('; ')}` };
}

export function diffReport(answer: DiffAnswer): Report {
  const { changes, broken, risk, possible } = answer;
  const files = plural(new Set(broken.map(({ file }) => file)).size, 'file');
  const damage = broken.length > 0 ? `${plural(broken.length, 'broken site')} in ${files}` : 'no broken site found';
  return {
    gate: 'diff',
    headline: `${range(answer)}: ${plural(changes.length, 'change')}, ${damage}${caveat(answer)}`,
    sections: [
      { title: 'Broken', level: 'error', items: broken.map(brokenItem) },
      doubtSection(UNSEEN, possible),
      { title: 'Changes', items: changes.map(changeItem) },
      {
        title: `Risk: ${risk.level}${answer.complete ? '' : ', of what could be checked'}`,
        items: risk.symbols.map(riskItem),
        most: 10,
      },
    ],
    rules: { 'broken-site': DETECTORS['contract-erosion'] },
  };
}

function ruleItem({ name, kind, verdict, existing, reason, line }: RuleResult): Item {
  const old = existing.length > 0 ? `; ${plural(existing.length, 'violation')} already in the base` : '';
  return { at: inConfig(line), label: verdict, text: `${name} (${kind})${reason ? `: ${reason}` : ''}${old}` };
}

function ruleSections({ name, severity: level, verdict, violations, possible }: RuleResult): Section[] {
  const items = violations.map((at) => ({ at, text: at.message, result: { rule: name, level } }));
  return [
    { title: `${level === 'error' ? 'Violated' : 'Warning'}: ${name}`, level, items },
    doubtSection(`Inconclusive: ${name}`, verdict === 'inconclusive' ? possible : []),
  ];
}

export function checkReport(answer: CheckAnswer): Report {
  const { rules, faults } = answer;
  const counts = VERDICTS.map((verdict) => `${rules.filter((rule) => rule.verdict === verdict).length} ${verdict}`);
  const tally = counts.filter((count) => !count.startsWith('0 ')).join(', ');
  const doubts = faults.map(({ line, message }) => ({ ...inConfig(line), reason: message }));
  return {
    gate: 'check',
    headline:
      rules.length > 0
        ? `${range(answer)}: ${plural(rules.length, 'rule')}: ${tally}${caveat(answer)}`
        : `no rules to check: ${CONFIG_FILE} has no [[rule]] table (knockon init writes a starter file)${caveat(answer)}`,
    sections: [
      ...rules.flatMap(ruleSections),
      doubtSection(UNSEEN, answer.possible),
      { ...doubtSection(`Faults in ${CONFIG_FILE}`, doubts), level: 'error' },
      { title: 'Rules', items: rules.map(ruleItem) },
    ],
    rules: Object.fromEntries(rules.map(({ name, kind }) => [name, `The ${kind} rule ${name} of ${CONFIG_FILE}.`])),
  };
}

function findingItem(finding: Finding & { reason?: string }): Item {
  const { id, detector, severity, message, reason } = finding;
  return {
    at: finding,
    label: detector,
    text: reason === undefined ? message : `${message} (${reason})`,
    detail: id,
    result: { rule: detector, level: severity, fingerprint: id, suppressedBecause: reason },
  };
}

export function auditReport(answer: AuditAnswer): Report {
  const { findings, suppressed, stale, possible } = answer;
  const errors = findings.filter(({ severity }) => severity === 'error');
  const warnings = findings.filter(({ severity }) => severity === 'warning');
  return {
    gate: 'audit',
    headline: `${range(answer)}: ${plural(errors.length, 'error')}, ${plural(warnings.length, 'warning')}${caveat(answer)}`,
    sections: [
      { title: 'Errors', level: 'error', items: errors.map(findingItem) },
      { title: 'Warnings', level: 'warning', items: warnings.map(findingItem) },
      doubtSection(UNSEEN, possible),
      { title: 'Suppressed', items: suppressed.map(findingItem) },
      {
        title: 'Stale suppressions',
        level: 'warning',
        items: stale.map(({ id, line }) => ({
          at: inConfig(line),
          text: `${id} is stale: it matches no finding`,
          result: { rule: 'stale-suppression', level: 'warning' },
        })),
      },
    ],
    rules: { ...DETECTORS, 'stale-suppression': 'A suppression matches no finding.' },
  };
}
