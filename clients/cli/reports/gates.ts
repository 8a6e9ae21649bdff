// The report of each gate's answer.
import type {
  AuditAnswer,
  BrokenSite,
  Change,
  ChangeKind,
  CheckAnswer,
  Detector,
  DiffAnswer,
  Finding,
  RuleResult,
  SymbolRisk,
  Verdict,
} from '../../../server/gates/answers.ts';
import { groupBy } from '../../../server/model/collections.ts';
import { CONFIG_FILE } from '../../../server/model/paths.ts';
import { plural, shortName } from '../text/style.ts';
import { doubtSection, type Item, type Report, type Section } from './report.ts';

const DETECTORS: Record<Detector, string> = {
  'contract-erosion': 'A change broke a site that relies on it.',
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

/** More changes than this are folded into one line for each file. */
const MOST_CHANGES = 8;
const MOST_NAMES = 3;
const MOST_FILES = 20;
/** What can break a consumer comes first. */
const CHANGE_ORDER: ChangeKind[] = ['removed', 'renamed', 'moved', 'signature', 'body', 'added'];

function fileItem(changes: readonly Change[]): Item {
  const parts = CHANGE_ORDER.flatMap((kind) => {
    const all = changes.filter(({ change }) => change === kind);
    const module = all.find((each) => each.kind === 'module');
    if (module && kind !== 'body') return `${kind} ${module.from ? `from ${module.from.split('::')[0]}` : 'file'}`;
    const names = new Set(all.map((each) => (each === module ? 'top level' : each.name)));
    // A member comes and goes with its container.
    const outer = [...names].filter(
      (name) => kind === 'signature' || kind === 'body' || !names.has(name.replace(/\.[^.]*$|^[^.]*$/, '')),
    );
    const more = outer.length > MOST_NAMES ? ` +${outer.length - MOST_NAMES}` : '';
    return outer.length > 0 ? `${kind} ${outer.slice(0, MOST_NAMES).join(', ')}${more}` : [];
  });
  return { at: changes[0], text: parts.join('; ') };
}

function changesSection(changes: readonly Change[]): Section {
  if (changes.length <= MOST_CHANGES) return { title: 'Changes', items: changes.map(changeItem) };
  const rank = (own: Change[]) => CHANGE_ORDER.findIndex((kind) => own.some(({ change }) => change === kind));
  const files = [...groupBy(changes, ({ file }) => file).values()].toSorted((a, b) => rank(a) - rank(b));
  return { title: 'Changes, by file', items: files.map(fileItem), most: MOST_FILES };
}

const brokenItem = (site: BrokenSite): Item => ({
  at: site,
  text: site.message,
  detail: site.context,
  result: { rule: 'broken-site', level: 'error' },
});

function riskItem(risk: SymbolRisk): Item {
  const { name, change, score, reach, renamedConsumers, factors, flows, flowTotal, testTotal } = risk;
  const leader = flows?.[0] ? `, led by ${shortName(flows[0])}` : '';
  const flow = flowTotal > 0 && `${plural(flowTotal, 'flow')}${leader} (${factors.flowCriticality})`;
  const parts = [
    `reaches ${plural(reach, 'symbol')}`,
    renamedConsumers > 0 && `${renamedConsumers} under another name`,
    flow,
    testTotal > 0 ? plural(testTotal, 'test') : 'no test',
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
      changesSection(changes),
      {
        title: `Risk: ${risk.level}${answer.complete ? '' : ', of what could be checked'}`,
        items: risk.symbols.map(riskItem),
        most: 5,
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
