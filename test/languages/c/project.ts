// A small C and C++ project for the incremental property test. The first content of each file is healthy.
const commands = (dir) =>
  JSON.stringify([
    { directory: '/build/c', file: '/build/c/app/main.cc', arguments: ['c++', '-Iinclude', `-I${dir}`] },
  ]);

export const project = {
  'c/compile_commands.json': [commands('fast'), commands('safe'), '[]', '[{'],
  'c/fast/config.h': [
    '#define FIELDS int id;\n#define BEGIN_NAMESPACE namespace app {\n#define END_NAMESPACE }\n',
    '#define FIELDS int key; struct node *next;\n#define BEGIN_NAMESPACE namespace other {\n#define END_NAMESPACE }\n',
    '#include "node.h"\n#define FIELDS FIELDS\n',
  ],
  'c/safe/config.h': [
    '#define FIELDS long id;\n#define BEGIN_NAMESPACE\n#define END_NAMESPACE\n',
    'int count(void);\n',
  ],
  'c/include/node.h': [
    '#include <config.h>\ntypedef struct node { FIELDS\n} node_t;\nnode_t *first(void);\nint count(void);\n',
    '#include <config.h>\ntypedef struct node node_t;\nnode_t *first(void);\n',
    '#include "store.h"\ntypedef node_t node_t;\nstatic int count(void) { return 0; }\n',
    'struct node { int id; };\ntypedef struct node *node_t;\n#define first() ((node_t)0)\nint count(int);\n',
  ],
  'c/src/node.c': [
    '#include "node.h"\nnode_t *first(void) { return 0; }\nint count(void) { return first()->id; }\n',
    '#include "node.h"\nstruct node { int id; };\nnode_t *first(void) { return 0; }\n',
    'static int count(void) { return 1; }\nint total(void) { return count(); }\n',
  ],
  'c/src/other.c': [
    'static int count(void) { return 2; }\nint twice(void) { return count(); }\n',
    '#include "node.h"\nint count(void) { return 2; }\nstruct node n = { .id = 1 };\n',
    'int count(void) { return 2; }\nint peek(struct node *n) { return n->id; }\n',
  ],
  'c/include/store.h': [
    '#include "node.h"\nBEGIN_NAMESPACE\nstruct Base { virtual int get(int); };\ntemplate <class T> struct Box { T *item; };\nstruct Store : Base { int get(int); Box<node_t> box; };\nEND_NAMESPACE\n',
    '#include "node.h"\nnamespace app { struct Base { int get(int); }; struct Store : Base { int get(char *); int get(long); }; }\n',
    'namespace app { struct Store; struct Base : Store {}; struct Store : Base { node_t *box; }; }\nusing namespace app;\n',
    '#include "node.h"\nnamespace db { template <class T> struct Box { T item; }; template <> struct Box<node_t> { node_t *item; };\nstruct Store { Box<node_t> box; int get(int); }; }\nnamespace app = db;\n',
  ],
  'c/src/store.cc': [
    '#include "store.h"\nint app::Store::get(int n) { return box.item->id + count(); }\n',
    '#include "store.h"\nusing namespace app;\nint Store::get(long n) { return Base::get(1); }\nint Base::get(int) { return 0; }\n',
    'namespace app { struct Store { int get(int) { return 1; } }; }\n',
  ],
  'c/app/main.cc': [
    '#include "store.h"\nint main() { app::Store s; return s.get(count()) + s.box.item->id + first()->id; }\n',
    '#include "store.h"\nusing Db = app::Store;\nint main() { auto s = std::make_unique<Db>(); return s->get(1); }\n',
    '#include "missing.h"\nint count();\nint main() { return count(); }\n',
  ],
};
