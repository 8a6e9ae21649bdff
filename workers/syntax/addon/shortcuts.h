// tree-sitter's source, with quicker ways through three steps that take a third of its time. Each gives what the step
// itself would, and hands over to it for all but the commonest case.
#include "language.h"
#include "stack.h"

// Most states list their symbols, and the list is searched at each step. A file meets the same few thousand pairs.
enum { RECENT_BITS = 12 };

typedef struct {
  const TSLanguage *language;
  TSStateId state;
  TSSymbol symbol;
  uint16_t value;
} Lookup;

static THREAD_LOCAL Lookup recent_lookups[1 << RECENT_BITS];

static inline uint16_t remembered_lookup(const TSLanguage *language, TSStateId state, TSSymbol symbol) {
  if (state < language->large_state_count) return ts_language_lookup(language, state, symbol);
  Lookup *known = &recent_lookups[((uint32_t)state << 16 | symbol) * 0x9E3779B1u >> (32 - RECENT_BITS)];
  if (known->language != language || known->state != state || known->symbol != symbol) {
    *known = (Lookup){language, state, symbol, ts_language_lookup(language, state, symbol)};
  }
  return known->value;
}

static StackSliceArray pop_count(Stack *self, StackVersion version, uint32_t count);

#define ts_language_lookup remembered_lookup
#define ts_stack_pop_count pop_count
#include "language.c"
#include "parser.c"
#undef ts_stack_pop_count

#include "alloc.c"
#include "get_changed_ranges.c"
#include "lexer.c"
#include "node.c"
#include "stack.c"
#include "subtree.c"
#include "tree.c"
#include "tree_cursor.c"
#include "wasm_store.c"

// For a stack that does not fork among the nodes that are taken.
static StackSliceArray pop_count(Stack *self, StackVersion version, uint32_t count) {
  StackNode *top = array_get(&self->heads, version)->node, *node = top;
  uint32_t size = 0;
  for (uint32_t taken = 0; taken < count; node = node->links[0].node, size++) {
    if (node->link_count != 1 || !node->links[0].subtree.ptr) return ts_stack_pop_count(self, version, count);
    if (!ts_subtree_extra(node->links[0].subtree)) taken++;
  }
  SubtreeArray subtrees = array_new();
  // The parent is later put after its children.
  array_reserve(&subtrees, (uint32_t)(ts_subtree_alloc_size(size) / sizeof(Subtree)));
  for (subtrees.size = size; size > 0; top = top->links[0].node) {
    ts_subtree_retain(subtrees.contents[--size] = top->links[0].subtree);
  }
  array_clear(&self->slices);
  ts_stack__add_slice(self, version, node, &subtrees);
  return self->slices;
}

// For a step along a line, from one UTF-16 unit to another that is a character by itself.
static void advance(TSLexer *data, bool skip) {
  Lexer *self = (Lexer *)data;
  uint32_t from = self->current_position.bytes, to = from + sizeof(char16_t);
  bool is_plain = self->chunk && self->lookahead_size == sizeof(char16_t) && data->lookahead != '\n' &&
                  from > self->chunk_start && to < self->chunk_start + self->chunk_size;
  char16_t unit = is_plain ? *(const char16_t *)(self->chunk + (to - self->chunk_start)) : 0;
  if (!is_plain || unit >= 0xD800) {
    ts_lexer__advance(data, skip);
    return;
  }
  ts_lexer__increment_column_data(self);
  self->current_position.extent.column += sizeof(char16_t);
  self->current_position.bytes = to;
  if (skip) self->token_start_position = self->current_position;
  data->lookahead = unit;
}
