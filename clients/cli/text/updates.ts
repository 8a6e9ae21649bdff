// The text of `knockon watch`.
import { number, plural, safe } from '../../../server/model/text.ts';
import type { FileChange, UpdateReport } from '../../../server/requests/updates.ts';
import { color, cutNotice, place } from './style.ts';

const MAX_NAMED_FILES = 3;

function describeChanges(changes: readonly FileChange[]): string {
  const named = changes.slice(0, MAX_NAMED_FILES).map(({ file, change }) => `${safe(file)} ${change}`);
  const rest = changes.length - named.length;
  return (named.join(', ') || 'no file changed') + (rest > 0 ? ` and ${plural(rest, 'more file')}` : '');
}

/** Each report holds all that is broken. Only what the last one did not have is listed. */
export function updateRenderer(root: string, limit = Infinity): (report: UpdateReport) => string[] {
  let known = new Set<string>();
  return (report) => {
    const time = color.dim(new Date().toTimeString().slice(0, 8));
    if (report.event === 'error') return report.message.split('\n').map((line) => `${time} ${color.red(safe(line))}`);

    const findings = [
      ...report.broken.map((site) => ({ ...site, label: 'broken' })),
      ...report.unchecked.map((summary) => ({ ...summary, label: 'unchecked' })),
      ...report.violations.map((violation) => ({ ...violation, label: `rule ${violation.rule}` })),
    ];
    // Lines move as a file is edited, so a finding is known by its place among its likes.
    const likes = new Map<string, number>();
    const keys = findings.map(({ file, label, message }) => {
      const key = `${file}\0${label}\0${message}`;
      likes.set(key, (likes.get(key) ?? 0) + 1);
      return `${key}\0${likes.get(key)}`;
    });
    const fresh = findings.filter((_, index) => !known.has(keys[index]!));
    const mended = known.size - (findings.length - fresh.length);
    known = new Set(keys);

    const work = `parsed ${number(report.parsed)}, resolved ${number(report.resolved)}, ${number(report.milliseconds)} ms`;
    const headline =
      report.event === 'ready'
        ? `Watching ${plural(report.files, 'file')} in ${safe(root)}`
        : `${describeChanges(report.changes)} ${color.dim(`(${work})`)}`;
    const listed = fresh.slice(0, limit);
    const standing = findings.length === 0 ? 'nothing is broken' : `${plural(findings.length, 'problem')} since HEAD`;
    return [
      `${time} ${headline}`,
      ...listed.map((each) => `  ${color.red(safe(each.label))} ${place(each)} ${safe(each.message)}`),
      ...cutNotice(listed.length, fresh.length, '  '),
      ...(mended + findings.length > 0 ? [`  ${mended > 0 ? `${number(mended)} mended; ` : ''}${standing}`] : []),
    ];
  };
}
