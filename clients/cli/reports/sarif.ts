// A report as SARIF 2.1.0, for code scanning. What a gate could not see goes into its notifications.
import path from 'node:path';
import { VERSION } from '../../../server/model/version.ts';
import type { Item, Report } from './report.ts';

function locationsOf({ at }: Item, prefix: string): object[] {
  if (!at) return [];
  const uri = path.posix.join(prefix, at.file).split('/').map(encodeURIComponent).join('/');
  const region = { startLine: at.line, startColumn: at.column, endColumn: at.endColumn };
  return [{ physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region } }];
}

/** GitHub ignores `suppressions`, and would open an alert for such a result. */
const isSuppressed = ({ result }: Item): boolean => result?.suppressedBecause !== undefined;

/** In SARIF's plain text, brackets make a link and braces a placeholder. */
const messageOf = (text: string) => ({ text: text.replaceAll(/[[\]]/g, '\\$&').replaceAll(/[{}]/g, '$&$&') });

/** `prefix` is the root's path in its repository, which is what a code scanner takes paths to start from. */
export function sarifOf({ gate, sections, rules }: Report, prefix: string): object {
  const ids = Object.keys(rules);
  const results = sections
    .flatMap(({ items }) => items)
    .flatMap((item) => {
      if (!item.result || isSuppressed(item)) return [];
      const { rule, level, fingerprint } = item.result;
      return {
        ruleId: rule,
        ruleIndex: ids.indexOf(rule),
        level,
        message: messageOf(item.text),
        locations: locationsOf(item, prefix),
        ...(fingerprint && { partialFingerprints: { 'knockon/v1': fingerprint } }),
      };
    });
  const notifications = sections.flatMap(({ title, level = 'note', items, isDoubt }) =>
    items
      .filter((item) => isDoubt || isSuppressed(item))
      .map((item) => ({ level, message: messageOf(`${title}: ${item.text}`), locations: locationsOf(item, prefix) })),
  );
  const driver = {
    name: 'knockon',
    version: VERSION,
    rules: ids.map((id) => ({ id, shortDescription: messageOf(rules[id]!) })),
  };
  const executionSuccessful = notifications.every(({ level }) => level !== 'error');
  const run = {
    tool: { driver },
    // An upload replaces the earlier one with this id.
    automationDetails: { id: path.posix.join('knockon', gate, prefix, '/') },
    columnKind: 'utf16CodeUnits',
    invocations: [{ executionSuccessful, toolExecutionNotifications: notifications }],
    results,
  };
  return { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
}
