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

// A node whose children are being copied. A hidden one gives its children to the nearest that is visible.
typedef struct {
  const Subtree *first, *next, *end;
  // Of `next`: where the child before it ends, and its index among those that are not extras.
  uint32_t offset, place;
  uint16_t production;
  // Of a hidden node: the field that it fills, and so do those of its children that fill none of their own.
  TSFieldId field;
  bool is_visible;
} Level;

static inline Level level_of(Subtree node, uint32_t start, TSFieldId field, bool is_visible) {
  const Subtree *first = ts_subtree_children(node);
  return (Level){first, first, first + node.ptr->child_count, start, 0, node.ptr->production_id, field, is_visible};
}

static inline TSFieldId field_at(const TSLanguage *language, const Level *level) {
  const TSFieldMapEntry *entry, *end;
  for (ts_language_field_map(language, level->production, &entry, &end); entry < end; entry++) {
    if (!entry->inherited && entry->child_index == level->place) return entry->field_id;
  }
  return level->field;
}

// False if the tree is nested more deeply than `max_depth`. It reads the parser's own nodes, in a third of a cursor's time.
static bool flatten(const TSTree *tree, const uint8_t *shapes, uint32_t max_depth, FlatTree *flat) {
  const TSLanguage *language = tree->language;
  array_reserve(&flat->nodes, ts_subtree_visible_descendant_count(tree->root) + 2);
  array_push(&flat->nodes, (FlatNode){0});
  Array(Level) levels = array_new();
  const Subtree *root = &tree->root;
  array_push(&levels, ((Level){.first = root, .next = root, .end = root + 1, .offset = ts_subtree_padding(*root).bytes}));
  uint32_t depth = 0;
  int32_t parent = 0, previous = 0;

  while (levels.size > 0) {
    Level *level = array_back(&levels);
    if (level->next == level->end) {
      levels.size--;
      if (!level->is_visible) continue;
      // A branch spans its children, and not the comments around them.
      FlatNode *nodes = flat->nodes.contents;
      if (previous) {
        nodes[parent].start = nodes[parent + 1].start;
        nodes[parent].end = nodes[previous].end;
      }
      previous = parent;
      parent = nodes[parent].parent;
      depth--;
      continue;
    }

    Subtree node = *level->next;
    uint32_t start = level->offset + (level->next++ == level->first ? 0 : ts_subtree_padding(node).bytes);
    level->offset = start + ts_subtree_size(node).bytes;
    TSSymbol alias = 0;
    TSFieldId field = 0;
    if (!ts_subtree_extra(node)) {
      alias = ts_language_alias_at(language, level->production, level->place);
      field = field_at(language, level);
      level->place++;
    }
    bool has_children = ts_subtree_visible_child_count(node) > 0;
    if (!alias && !ts_subtree_visible(node) && levels.size > 1) {
      if (has_children) array_push(&levels, level_of(node, start, field, false));
      continue;
    }

    uint32_t type = type_of(language, ts_language_public_symbol(language, alias ? alias : ts_subtree_symbol(node)));
    int32_t from = start / sizeof(char16_t), to = level->offset / sizeof(char16_t);
    if (shapes[type] == COMMENT) {
      array_push(&flat->comments, from);
      array_push(&flat->comments, to);
      continue;
    }
    int32_t index = flat->nodes.size;
    array_push(&flat->nodes, ((FlatNode){type, shapes[type] == PUNCTUATION ? 0 : field, from, to, parent, 0}));
    if (previous) flat->nodes.contents[previous].next = index;
    previous = index;
    if (shapes[type] != BRANCH || !has_children) continue;
    if (++depth > max_depth) return false;
    array_push(&levels, level_of(node, start, 0, true));
    parent = index;
    previous = 0;
  }
  return true;
}
