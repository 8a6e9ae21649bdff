// Swift that the grammar rejects or misreads.
import { asName, atDamage, rewrite, type Repair, type Repairs } from '../../syntax/repair.ts';

const when =
  (word: string, repair: Repair): Repair =>
  (text, tree) =>
    text.includes(word) ? repair(text, tree) : [];

export const REPAIRS: Repairs = {
  always: [
    // The grammar takes a directive only as a statement. Each branch is whole on its own, so all are read.
    when('#', rewrite(/^[ \t]*(#(?:if|elseif|else|endif)\b(?:(?!\/[/*]).)*)/m, '')),
    // `Box<Int>.empty` would be two comparisons.
    when('>.', rewrite(/\b(?<!case )_*[A-Z]\w*<[\w ,.:<>?[\]()]{1,120}>()\.(?:[a-z_]|[A-Z]\w*\()/, '()')),
    // A variable of this name would be taken for the keyword.
    when('each', rewrite(/\b(each)[.?![]/, asName)),
  ],
  onError: [
    rewrite(/^[ \t]*(#(?:warning|error|sourceLocation)\(.*\))/m, ''),
    rewrite(/\b(?:throws|nonisolated)(\([\w .]+\))/, ''),
    rewrite(/\bdo (throws(?:\([\w .]+\))?)/, ''),
    rewrite(/[:>] (sending|isolated|__owned|__shared|_const) (?=[\w@([])/, ''),
    rewrite(/\b(__consuming|consuming|borrowing|isolated) (?=func|init|deinit|get|public|internal|private)/, ''),
    rewrite(/(@(?:unchecked|retroactive|preconcurrency)) (?=[A-Z])/, ''),
    rewrite(/\b(_read|unsafeAddress|unsafeMutableAddress)\s*\{/, 'get'),
    rewrite(/\b(?:func|case) `([^`\n]* [^`\n]*)`/, asName),
    rewrite(/@\w+(\(\))/, ''),
    // A comment before a declaration hides the end of the one before.
    rewrite(/^[ \t]*(\/\*(?:(?!\*\/).){0,200}\*\/)[ \t]*[\w@]/m, ''),
    rewrite(/\bfor\b.{1,200}? in (try[?!]?) /, ''),
    atDamage(rewrite(/[(,] ?(_:) (?![^{\n]*\bin\b)/, '')),
    atDamage(rewrite(/(\[)[\w.]+(?:(:) ?[\w.]+)?(\])\.[A-Z]/, 'A<', ',', '>')),
    rewrite(/\bassociatedtype \w+ ?: [\w.]+(,)(?: [\w.]+(,))?/, '&', '&'),
    rewrite(/^[ \t]*(?:case .*: *|default: *)?\(()\)(?=[ \t]*(?:\/\/|$))/m, '_'),
    rewrite(/(@_specialize\(.*\))/, ''),
    rewrite(/\btypealias [^\n=]+=[^\n]+?( where [^\n]+)/, ''),
    atDamage(rewrite(/\bcase (\()[\w .+*-]+(\))\.\.[.<]/, '', '')),
    // A macro that stands for declarations.
    rewrite(/^(#)[A-Z]\w*\s*[({]/m, ''),
    atDamage(rewrite(/[(=,:>] ?\(()\)(?! ?(?:->|throws|async|in\b))/, '_')),
    atDamage(rewrite(/\breturn \(()\)/, '_')),
    atDamage(rewrite(/\.(?:Type|Protocol)(\?)/, '')),
    atDamage(rewrite(/\bas[?!]? [\w.[\]: <>]+ (\?\?)/, '||')),
    atDamage(rewrite(/\b(?:if|while|guard|switch|case .*=|let \w+ =|,) ((?:try[?!]? )?await) /, '')),
  ],
};
