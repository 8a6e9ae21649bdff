// A report as SARIF 2.1.0, for code scanning. What a gate could not see goes into its notifications.
import { VERSION } from '../../../server/model/version.ts';
import type { Item, Report } from './report.ts';

function locationsOf({ at }: Item): object[] {
  if (!at) return [];
  const uri = at.file.split('/').map(encodeURIComponent).join('/');
  const region = { startLine: at.line, startColumn: at.column, endColumn: at.endColumn };
  return [{ physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region } }];
}

/** In SARIF's plain text, brackets make a link and braces a placeholder. */
const messageOf = (text: string) => ({ text: text.replaceAll(/[[\]]/g, '\\$&').replaceAll(/[{}]/g, '$&$&') });

export function sarifOf({ gate, sections, rules }: Report): object {
  const ids = Object.keys(rules);
  const results = sections
    .flatMap(({ items }) => items)
    .flatMap((item) => {
      if (!item.result) return [];
      const { rule, level, fingerprint, suppressedBecause: justification } = item.result;
      return {
        ruleId: rule,
        ruleIndex: ids.indexOf(rule),
        level,
        message: messageOf(item.text),
        locations: locationsOf(item),
        ...(fingerprint && { partialFingerprints: { 'knockon/v1': fingerprint } }),
        ...(justification && { suppressions: [{ kind: 'external', justification }] }),
      };
    });
  const notifications = sections
    .filter(({ isDoubt }) => isDoubt)
    .flatMap(({ title, level, items }) =>
      items.map((item) => ({ level, message: messageOf(`${title}: ${item.text}`), locations: locationsOf(item) })),
    );
  const driver = {
    name: 'knockon',
    version: VERSION,
    rules: ids.map((id) => ({ id, shortDescription: messageOf(rules[id]!) })),
  };
  const executionSuccessful = notifications.every(({ level }) => level !== 'error');
  const run = {
    tool: { driver },
    automationDetails: { id: `knockon/${gate}/` },
    columnKind: 'utf16CodeUnits',
    invocations: [{ executionSuccessful, toolExecutionNotifications: notifications }],
    results,
  };
  return { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
}
