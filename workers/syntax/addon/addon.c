// Parses a text and copies its tree in one call. Through node-tree-sitter's cursor, the copy costs as much as
// the parse. The parser is compiled from node-tree-sitter's own source, so the two give the same trees.
#include <node_api.h>

#include "arena.h"

#define ts_malloc arena_malloc
#define ts_calloc arena_calloc
#define ts_realloc arena_realloc
#define ts_free arena_free
#include "shortcuts.h"

#include "flatten.h"

// What `parse` returns in place of a tree. The same numbers as `Refusal` in ../addon.ts.
enum { TOO_TANGLED = 1, TOO_DEEP = 2 };

// Marks the `language` that a grammar's package exports.
static const napi_type_tag LANGUAGE_TAG = {0x8AF2E5212AD58ABF, 0xD5006CAD83ABBA16};

typedef struct {
  const char *bytes;
  uint32_t size;
} Text;

static napi_value fail(napi_env env, const char *message) {
  bool pending = false;
  napi_is_exception_pending(env, &pending);
  if (!pending) napi_throw_error(env, NULL, message);
  return NULL;
}

// NULL if the value is no grammar, or one of a version that this parser cannot use.
static const TSLanguage *language_of(napi_env env, napi_value value) {
  bool tagged = false;
  void *language = NULL;
  napi_check_object_type_tag(env, value, &LANGUAGE_TAG, &tagged);
  if (!tagged || napi_get_value_external(env, value, &language) != napi_ok) return NULL;
  uint32_t version = ts_language_abi_version(language);
  return version >= TREE_SITTER_MIN_COMPATIBLE_LANGUAGE_VERSION && version <= TREE_SITTER_LANGUAGE_VERSION ? language : NULL;
}

static void set_text(napi_env env, napi_value list, uint32_t index, const char *text) {
  napi_value value = NULL;
  napi_create_string_utf8(env, text ? text : "", NAPI_AUTO_LENGTH, &value);
  napi_set_element(env, list, index, value);
}

static void set_flag(napi_env env, napi_value list, uint32_t index, bool flag) {
  napi_value value = NULL;
  napi_get_boolean(env, flag, &value);
  napi_set_element(env, list, index, value);
}

static void set_ints(napi_env env, napi_value list, uint32_t index, const void *ints, size_t bytes) {
  napi_value buffer, value;
  void *data;
  if (napi_create_arraybuffer(env, bytes, &data, &buffer) != napi_ok) return;
  if (bytes > 0) memcpy(data, ints, bytes);
  if (napi_create_typedarray(env, napi_int32_array, bytes / sizeof(int32_t), buffer, 0, &value) != napi_ok) return;
  napi_set_element(env, list, index, value);
}

// describe(language, types, named, fields) fills the three lists from index 1 on.
static napi_value describe(napi_env env, napi_callback_info info) {
  napi_value args[4];
  size_t count = 4;
  napi_get_cb_info(env, info, &count, args, NULL, NULL);
  const TSLanguage *language = language_of(env, args[0]);
  if (!language) return fail(env, "not a grammar that this parser can use");

  uint32_t symbols = ts_language_symbol_count(language);
  for (uint32_t index = 0; index <= symbols; index++) {
    TSSymbol symbol = index < symbols ? index : ts_builtin_sym_error;
    set_text(env, args[1], type_of(language, symbol), ts_language_symbol_name(language, symbol));
    set_flag(env, args[2], type_of(language, symbol), ts_language_symbol_metadata(language, symbol).named);
  }
  for (uint32_t id = 1; id <= ts_language_field_count(language); id++) {
    set_text(env, args[3], id, ts_language_field_name_for_id(language, id));
  }
  return NULL;
}

static const char *read_text(void *payload, uint32_t offset, TSPoint position, uint32_t *size) {
  const Text *text = payload;
  *size = offset < text->size ? text->size - offset : 0;
  return *size > 0 ? text->bytes + offset : "";
}

static bool is_out_of_reports(TSParseState *state) { return --*(double *)state->payload < 0; }

// parse(language, shapes, text, reports, maxDepth) returns [nodes, comments, hasError], or why it refused.
static napi_value parse(napi_env env, napi_callback_info info) {
  napi_value args[5], result = NULL;
  size_t count = 5, shape_count, length;
  napi_typedarray_type shape_type;
  void *shapes;
  double reports;
  uint32_t max_depth;
  napi_get_cb_info(env, info, &count, args, NULL, NULL);
  const TSLanguage *language = language_of(env, args[0]);
  if (!language || napi_get_typedarray_info(env, args[1], &shape_type, &shape_count, &shapes, NULL, NULL) != napi_ok ||
      shape_count <= type_of(language, ts_builtin_sym_error) ||
      napi_get_value_string_utf16(env, args[2], NULL, 0, &length) != napi_ok ||
      napi_get_value_double(env, args[3], &reports) != napi_ok ||
      napi_get_value_uint32(env, args[4], &max_depth) != napi_ok) {
    return fail(env, "wrong arguments to parse");
  }

  // UTF-16, as in the other back ends: offsets are then JavaScript's, and error recovery counts the same bytes.
  char16_t *units = arena_malloc((length + 1) * sizeof(char16_t));
  napi_get_value_string_utf16(env, args[2], units, length + 1, &length);
  Text text = {(const char *)units, length * sizeof(char16_t)};
  TSParser *parser = ts_parser_new();
  ts_parser_set_language(parser, language);
  parser->lexer.data.advance = advance;
  TSInput input = {&text, read_text, TSInputEncodingUTF16LE, NULL};
  TSTree *tree = ts_parser_parse_with_options(parser, NULL, input, (TSParseOptions){&reports, is_out_of_reports});
  // A grammar's scanner has memory of its own. The rest goes with the arena.
  ts_parser_delete(parser);

  FlatTree flat = {0};
  if (!tree || !flatten(tree, shapes, max_depth, &flat)) {
    napi_create_int32(env, tree ? TOO_DEEP : TOO_TANGLED, &result);
  } else if (napi_create_array(env, &result) == napi_ok) {
    set_ints(env, result, 0, flat.nodes.contents, flat.nodes.size * sizeof(FlatNode));
    set_ints(env, result, 1, flat.comments.contents, flat.comments.size * sizeof(int32_t));
    set_flag(env, result, 2, ts_node_has_error(ts_tree_root_node(tree)));
  }
  arena_release();
  return result;
}

NAPI_MODULE_INIT() {
  const napi_property_descriptor functions[] = {
      {.utf8name = "describe", .method = describe},
      {.utf8name = "parse", .method = parse},
  };
  napi_define_properties(env, exports, 2, functions);
  return exports;
}
