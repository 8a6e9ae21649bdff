// Everyday changes to one declaration, by language: a pattern, and what replaces a match of it. They are found in the
// text, so that knockon has no say in which are tried. No use is edited to follow.
const re = (parts, ...values) => new RegExp(String.raw(parts, ...values), 'gm');

/** Changes the type in the pattern's second group, by a table. */
const retyped = (before, table, after) => [
  re`(${before})(${Object.keys(table).join('|')})(?=${after})`,
  (_, lead, type) => lead + table[type],
];

const GO_FUNC = String.raw`^func (?:\([^()]*\) )?(?!init|main)\w+`;
const GO_TYPES = { string: 'int', int: 'int64', int64: 'string', uint64: 'int', float64: 'int', bool: 'string' };
const IN_GO = (kind) => String.raw`(?<=^type \w+ ${kind} \{\n(?:(?:\t.*)?\n)*)`;
const go = {
  'field type': retyped(String.raw`${IN_GO('struct')}\t\w+ +`, GO_TYPES, String.raw`\s`),
  'parameter type': retyped(String.raw`${GO_FUNC}\([^()]*?\w `, GO_TYPES, '[,)]'),
  'result type': retyped(String.raw`${GO_FUNC}\([^()]*\) `, GO_TYPES, String.raw` \{`),
  'another result': [re`(${GO_FUNC}\([^()]*\) )([\w.*]+) \{`, '$1($2, error) {'],
  'another parameter': [re`(${GO_FUNC}\(\w+ [^().]+(?<!\s))\)`, '$1, added int)'],
  'variadic parameter': [re`(${GO_FUNC}\(\w+ [^().]+(?<!\s))\)`, '$1, added ...int)'],
  'another field': [re`^type \w+ struct \{$`, '$&\n\tadded []int'],
  'another interface method': [re`^type \w+ interface \{$`, '$&\n\tAdded()'],
  'interface method changed': [re`${IN_GO('interface')}(\t\w+\()\)`, '$1added int)'],
  'pointer receiver': [re`^func \((\w+) (\w+)\)`, 'func ($1 *$2)'],
};

// What is only `final` may be a local variable.
const MODIFIERS = String.raw`^ +(?! |final )(?:(?:public|protected|private|internal|static|final|readonly|override|virtual) )+`;
const HEAD = String.raw`${MODIFIERS}[\w.<>\[\]]+ \w+`;
const classBased = (types, brace) => ({
  'field type': retyped(MODIFIERS, types, String.raw` \w+(?:;| =| \{)`),
  'parameter type': retyped(String.raw`${HEAD}\((?:[^()]*, )?`, types, ' '),
  'result type': retyped(MODIFIERS, types, String.raw` \w+\(`),
  'another parameter': [re`(${HEAD}\((?![^()]*params )[^().=]+)\)`, '$1, int added)'],
  'constructor parameter': [
    re`(${MODIFIERS}[A-Z]\w+\()([^().=]*)\)`,
    (_, head, list) => `${head}${list}${list && ', '}int added)`,
  ],
  'made private': [re`^( +)(?:public|protected|internal)(?= (?:static )?[\w.<>\[\]]+ \w+\()`, '$1private'],
  'another interface method': [re`^[\w ]*\binterface \w[^{;]*\{`, '$& void Added();'],
  'another abstract method': [re`^[\w ]*\babstract class \w[^{;]*\{`, '$& public abstract void Added();'],
  'abstract method changed': [
    re`^( +(?:\w+ )*abstract [\w.<>\[\]]+ \w+\()([^()]*)\)`,
    (_, head, list) => `${head}${list}${list && ', '}int added)`,
  ],
  'another method': [re`^[\w ]*\bclass \w+${brace}`, '$& public void Added() {}'],
});
const java = classBased({ String: 'int', int: 'long', boolean: 'String', char: 'String' }, String.raw`[\w ]*\{`);
const csharp = classBased({ string: 'int', int: 'long', bool: 'string', long: 'string' }, String.raw`[^{;]*\{`);

const RUST_FN = String.raw`^ *(?:pub(?:\(crate\))? )?fn \w+`;
const RUST_TYPES = { bool: 'u32', usize: 'u32', u32: 'u64', u8: 'char', char: 'String', String: 'usize' };
const rust = {
  'field type': retyped(String.raw`(?<=^(?:pub )?struct .*\{\n(?:(?: .*)?\n)*) +(?:pub )?\w+: `, RUST_TYPES, ','),
  'parameter type': retyped(String.raw`${RUST_FN}\([^()]*?: `, RUST_TYPES, '[,)]'),
  'result type': retyped(String.raw`${RUST_FN}\([^()]*\) -> `, RUST_TYPES, String.raw` \{`),
  'optional result': [re`(${RUST_FN}\([^()]*\) -> )(\w+) \{`, '$1Option<$2> {'],
  'another parameter': [re`(${RUST_FN}\([^()\n]+)\)`, '$1, _added: u8)'],
  'another field': [re`^(?:pub )?struct \w.*\{$`, '$&\n    pub added: u8,'],
  'another variant': [re`^(?:pub )?enum \w.*\{$`, '$&\n    Added,'],
  'another trait method': [re`^(?:pub )?trait \w.*\{$`, '$&\n    fn added(&self);'],
  'provided trait method': [re`^(?:pub )?trait \w.*\{$`, '$&\n    fn added(&self) {}'],
  'made private': [re`^( *)pub (?=fn |\w+: )`, '$1'],
};

const C_HEAD = String.raw`^(?:static |UV_EXTERN )?\w+\*? \w+`;
const c = {
  'field type': [
    re`(?<=^(?:typedef )?struct .*\{\n(?:(?: .*)?\n)*)( +)(?:unsigned int|int|size_t)( \w+;)`,
    '$1struct { int value; }$2',
  ],
  'wider field': retyped(
    String.raw`(?<=^(?:typedef )?struct .*\{\n(?:(?: .*)?\n)*) +`,
    { int: 'long' },
    String.raw` \w+;`,
  ),
  'parameter type': retyped(
    String.raw`${C_HEAD}\((?:[^()]*,\s+)?`,
    { int: 'long', size_t: 'int' },
    String.raw` \w+[,)]`,
  ),
  'result type': retyped('^(?:static |UV_EXTERN )?', { int: 'long', void: 'int' }, String.raw` \w+\(`),
  'no result': retyped('^(?:static |UV_EXTERN )?', { int: 'void' }, String.raw` \w+\(`),
  'another parameter': [re`(${C_HEAD}\((?!void\))[^().]+)\)`, '$1, int added)'],
  'another field': [re`^(?:typedef )?struct .*\{$`, '$&\n  int added;'],
};

const CPP_TYPES = { int: 'std::string', bool: 'std::string', size_t: 'std::string', uint64_t: 'int', Status: 'bool' };
const CPP_HEAD = String.raw`^ {0,2}(?:static |virtual )?(?!return|else|new|delete)[\w:]+\*? [\w:]+`;
const cpp = {
  'field type': retyped('^  ', CPP_TYPES, String.raw` \w+_;`),
  'parameter type': retyped(String.raw`${CPP_HEAD}\((?:[^()]*, )?`, CPP_TYPES, String.raw` \w+[,)]`),
  'result type': retyped('^ {0,2}(?:static |virtual )?', CPP_TYPES, String.raw` [\w:]+\((?:\)|const |\w+\*? \w)`),
  'another parameter': [re`(${CPP_HEAD}\((?:const )?[\w:]+[*&]? \w[^().=]*)\)`, '$1, int added)'],
  'default parameter': [re`^(  \w+\*? \w+\()(\)(?: const)? \{)`, '$1int added = 0$2'],
  'another pure method': [re`^  virtual ~\w+\(\)`, '  virtual void Added() = 0;\n$&'],
  'virtual method changed': [re`^(  virtual \w+\*? \w+\()\)`, '$1int added)'],
  'made private': [
    re`(?<=^ public:\n(?:(?:  .*)?\n)*)  \w+\*? \w+\([^()\n]*\)(?: const)?(?:;| \{.*\})$`,
    ' private:\n$&\n public:',
  ],
  'constructor parameter': [
    re`^(  (?:explicit )?([A-Z][a-z]\w+)\()(?<=\b(?:class|struct) (?:\w+ )?\2\b[^]*)(\)(?:;| = default;| :| \{))`,
    (_, head, __, rest) => `${head}int added${rest.replace(' = default;', ' {}')}`,
  ],
};

const DEF = String.raw`^ *def (?!__(?!init))\w+`;
const PYTHON_TYPES = { str: 'int', int: 'str', bool: 'str', bytes: 'str' };
const python = {
  'field type': retyped(
    String.raw`^ +self\.\w+: |(?<=^class .*\n(?:(?:    (?!def ).*)?\n)*)    \w+: `,
    PYTHON_TYPES,
    ' =|$',
  ),
  'parameter type': retyped(String.raw`${DEF}\([^()]*?: `, PYTHON_TYPES, String.raw`[,)]| =|\n`),
  'last parameter type': retyped(String.raw`${DEF}\([^()]*: `, PYTHON_TYPES, String.raw`[,)]| =|\n`),
  'result type': retyped(String.raw`${DEF}\([^()]*\) -> `, PYTHON_TYPES, ':'),
  'another parameter': [re`(${DEF}\([^()=*\n]+)\)`, '$1, added: int)'],
  'optional parameter': [re`(${DEF}\([^()*\n]+)\)`, '$1, added: int = 0)'],
  'keyword only': [re`(${DEF}\((?:self, )?)(?=\w+: [^()*]*\))`, '$1*, '],
  'renamed keyword': [
    re`(${DEF}\([^()]*?)\b(\w+)(: [^=,()]+ = [^]*?\) -> .*:\n(?: +"""[^]*?"""\n)?)( +)`,
    '$1$2_renamed$3$4$2 = $2_renamed\n$4',
  ],
};

export const CHANGES = { go, java, csharp, rust, c, cpp, python };
