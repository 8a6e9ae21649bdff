// Copies a tree into the layout that ../tree.ts reads. It must give what ../flatten.ts gives.

// The same numbers as `Shape` in ../flatten.ts.
enum { BRANCH = 0, COMMENT = 1, PUNCTUATION = 4 };

typedef struct {
  int32_t type, field, start, end, parent, next;
} FlatNode;

typedef struct {
  Array(FlatNode) nodes;
  // Start and end offsets, in pairs.
  Array(int32_t) comments;
} FlatTree;

// 0 is "no node", and the error node, whose symbol is the largest there is, follows the grammar's own.
static inline uint32_t type_of(const TSLanguage *language, TSSymbol symbol) {
  uint32_t count = ts_language_symbol_count(language);
  return 1 + (symbol < count ? symbol : count);
}

static inline int32_t start_of(TSNode node) { return ts_node_start_byte(node) / sizeof(char16_t); }
static inline int32_t end_of(TSNode node) { return ts_node_end_byte(node) / sizeof(char16_t); }

// False if the tree is nested more deeply than `max_depth`.
static bool flatten(TSNode root, const uint8_t *shapes, uint32_t max_depth, FlatTree *flat) {
  const TSLanguage *language = ts_node_language(root);
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  array_reserve(&flat->nodes, ts_node_descendant_count(root) + 1);
  array_push(&flat->nodes, (FlatNode){0});
  FlatNode *nodes = flat->nodes.contents;
  uint32_t depth = 0;
  int32_t parent = 0, previous = 0;

  for (;;) {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    uint32_t type = type_of(language, ts_node_symbol(node));
    uint8_t shape = shapes[type];
    if (shape == COMMENT) {
      array_push(&flat->comments, start_of(node));
      array_push(&flat->comments, end_of(node));
    } else {
      int32_t index = flat->nodes.size++;
      int32_t field = shape == PUNCTUATION ? 0 : ts_tree_cursor_current_field_id(&cursor);
      nodes[index] = (FlatNode){type, field, start_of(node), end_of(node), parent, 0};
      if (previous) nodes[previous].next = index;
      previous = index;
      if (shape == BRANCH && ts_tree_cursor_goto_first_child(&cursor)) {
        if (++depth > max_depth) return false;
        parent = index;
        previous = 0;
        continue;
      }
    }

    while (depth == 0 || !ts_tree_cursor_goto_next_sibling(&cursor)) {
      if (depth-- == 0) return true;
      ts_tree_cursor_goto_parent(&cursor);
      // A branch spans its children, and not the comments around them.
      if (previous) {
        nodes[parent].start = nodes[parent + 1].start;
        nodes[parent].end = nodes[previous].end;
      }
      previous = parent;
      parent = nodes[parent].parent;
    }
  }
}
