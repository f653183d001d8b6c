// The directives of a module (PTX ISA, chapter 11).
#include "plugin/ptx/syntax/items.h"
#include "plugin/ptx/syntax/types.h"
#include <string.h>

typedef struct {
  Cursor cursor;
  bool (*take)(void *context, Arena *, Item *);
  void *context;
  bool has_stopped;
} Reader;

static void hand_over(Reader *reader, Item *item) {
  if (reader->has_stopped || (reader->cursor.error && !item->body.error)) return;
  reader->has_stopped = !reader->take(reader->context, reader->cursor.arena, item) || item->body.error;
}

static bool accept_name(Cursor *cursor, const char *name) {
  if (!token_is(&cursor->token, TOKEN_NAME, name)) return false;
  cursor_advance(cursor);
  return true;
}

static void parse_header(Cursor *cursor) {
  if (!cursor_accept_dotted(cursor, "version")) cursor_expected(cursor, ".version");
  cursor_take(cursor, TOKEN_NUMBER, "a version");
  if (!cursor_accept_dotted(cursor, "target")) cursor_expected(cursor, ".target");
  do {
    if (accept_name(cursor, "debug") || accept_name(cursor, "texmode_unified")) continue;
    const char *target = cursor_take(cursor, TOKEN_NAME, "a target");
    if (strncmp(target, "sm_", 3) != 0 && strncmp(target, "compute_", 8) != 0)
      cursor_fail(cursor,
                  arena_format(cursor->arena, "the target '%s' is not supported; name one such as sm_80", target));
  } while (cursor_accept(cursor, ","));
  if (!cursor_accept_dotted(cursor, "address_size") || ptx_parse_primary(cursor).bits != 64)
    cursor_fail(cursor, "a module needs '.address_size 64' after its target");
}

static void parse_type(Cursor *cursor, Declaration *declaration) {
  ptx_parse_attributes(cursor, declaration);
  if (cursor->error) return;
  const PtxType *type = ptx_type(declaration->type);
  if (!type && strstr(declaration->type, "ref"))
    cursor_fail(cursor, "texture and surface references are not supported; use objects, as CUDA 12 does");
  else if (!type || (type->bits < 8 && (type->bits != 1 || strcmp(declaration->space, "reg") != 0)))
    cursor_fail(cursor, arena_format(cursor->arena, "'.%s' is not a type that can be declared", declaration->type));
}

static void parse_variables(Reader *reader, Item item) {
  Cursor *cursor = &reader->cursor;
  item.kind = ITEM_VARIABLE;
  item.declaration.space = cursor_take(cursor, TOKEN_DOTTED, "a state space");
  if (cursor_accept_dotted(cursor, "attribute")) {
    cursor_expect(cursor, "(");
    item.is_managed = cursor_accept_dotted(cursor, "managed") && !strcmp(item.declaration.space, "global");
    if (!item.is_managed) cursor_fail(cursor, "the only attribute that is supported is .managed, in .global");
    cursor_expect(cursor, ")");
  }
  parse_type(cursor, &item.declaration);
  do {
    Item variable = item;
    variable.name = cursor_take(cursor, TOKEN_NAME, "a name");
    if (!cursor->error) ptx_parse_extents_and_value(cursor, &variable);
    hand_over(reader, &variable);
  } while (cursor_accept(cursor, ","));
  cursor_expect(cursor, ";");
}

static Parameter parse_parameter(Cursor *cursor, bool may_be_register) {
  Parameter parameter = {.declaration.space = may_be_register && cursor_accept_dotted(cursor, "reg") ? "reg" : "param"};
  Declaration *declaration = &parameter.declaration;
  const bool is_register = *declaration->space == 'r';
  if (!is_register && !cursor_accept_dotted(cursor, "param")) cursor_expected(cursor, "a parameter");
  parse_type(cursor, declaration);
  // Where a pointer leads, and how that is aligned, only helps NVIDIA's assembler.
  if (cursor_accept_dotted(cursor, "ptr"))
    while (cursor->token.kind == TOKEN_DOTTED || cursor->token.kind == TOKEN_NUMBER) cursor_advance(cursor);
  parameter.name = cursor_take(cursor, TOKEN_NAME, "a name");
  if (!is_register && cursor_accept(cursor, "[")) {
    if (cursor_at(cursor, "]")) cursor_fail(cursor, "a parameter needs a size; pass a pointer instead");
    declaration->length = cursor_size(cursor, ptx_parse_expression(cursor));
    cursor_expect(cursor, "]");
  }
  if (!cursor->error && is_register && (declaration->lanes > 1 || declared_bytes(declaration) > sizeof(uint64_t)))
    cursor_fail(cursor, "a parameter in a register must be a scalar of up to 64 bits; use .param");
  return parameter;
}

static void parse_parameters(Cursor *cursor, Item *item) {
  uint64_t bytes = 0;
  while (!cursor->error && !cursor_accept(cursor, ")")) {
    if (item->parameter_count) cursor_expect(cursor, ",");
    const Parameter parameter = parse_parameter(cursor, item->kind == ITEM_FUNCTION);
    if (cursor->error) return;
    const uint64_t alignment = declared_alignment(&parameter.declaration);
    bytes = ((bytes + alignment - 1) & -alignment) + declared_bytes(&parameter.declaration);
    if (bytes > PTX_MAX_PARAMETER_BYTES) cursor_fail(cursor, "the parameters exceed the limit of 32764 bytes");
    item->parameters = arena_grow(cursor->arena, item->parameters, item->parameter_count, sizeof parameter);
    item->parameters[item->parameter_count++] = parameter;
  }
}

static uint64_t parse_block_size(Cursor *cursor) {
  uint64_t threads = 1;
  do threads = cursor_size(cursor, (Number){NUMBER_UNSIGNED, threads * cursor_size(cursor, ptx_parse_primary(cursor))});
  while (cursor_accept(cursor, ","));
  return threads;
}

static void parse_function_directive(Cursor *cursor, Item *item) {
  const char *word = cursor_take(cursor, TOKEN_DOTTED, "a directive");
  if (!strcmp(word, "maxntid") || !strcmp(word, "reqntid"))
    item->max_threads = parse_block_size(cursor);
  else if (!strcmp(word, "minnctapersm") || !strcmp(word, "maxnctapersm"))
    item->min_blocks = cursor_size(cursor, ptx_parse_primary(cursor));
  else if (!strcmp(word, "maxnreg"))
    item->max_registers = cursor_size(cursor, ptx_parse_primary(cursor));
  else if (!strcmp(word, "abi_preserve") || !strcmp(word, "abi_preserve_control"))
    ptx_parse_primary(cursor); // They share out NVIDIA's registers between a function and its callers.
  else if (!strcmp(word, "pragma"))
    ptx_parse_pragma(cursor);
  else if (strstr(word, "cluster"))
    cursor_fail(cursor, "thread block clusters have no AMD equivalent; build the module for sm_89 or earlier");
  else if (strcmp(word, "noreturn") != 0)
    cursor_fail(cursor, arena_format(cursor->arena, "the directive .%s is not supported on a function", word));
}

static void parse_function(Reader *reader, Item item) {
  Cursor *cursor = &reader->cursor;
  Parameter result;
  if (item.kind == ITEM_FUNCTION && cursor_accept(cursor, "(") && !cursor_accept(cursor, ")")) {
    result = parse_parameter(cursor, true), item.result = &result;
    if (cursor_at(cursor, ",")) cursor_fail(cursor, "a function can have only one result; return an array");
    if (!cursor->error && declared_bytes(&result.declaration) > PTX_MAX_PARAMETER_BYTES)
      cursor_fail(cursor, "the result exceeds the limit of 32764 bytes");
    cursor_expect(cursor, ")");
  }
  item.name = cursor_take(cursor, TOKEN_NAME, "a name");
  if (cursor_accept(cursor, "(")) parse_parameters(cursor, &item);
  while (cursor->token.kind == TOKEN_DOTTED) parse_function_directive(cursor, &item);
  item.has_body = cursor_at(cursor, "{");
  if (item.has_body)
    item.body = ptx_parse_body(cursor);
  else
    cursor_expect(cursor, ";");
  hand_over(reader, &item);
}

static void parse_alias(Reader *reader, Item item) {
  item.kind = ITEM_ALIAS;
  item.name = cursor_take(&reader->cursor, TOKEN_NAME, "a name");
  cursor_expect(&reader->cursor, ",");
  item.aliased = cursor_take(&reader->cursor, TOKEN_NAME, "a name");
  cursor_expect(&reader->cursor, ";");
  hand_over(reader, &item);
}

// These describe NVIDIA's code to its debugger.
static bool skip_debugging_directive(Cursor *cursor) {
  if (cursor_accept_dotted(cursor, "file")) {
    cursor_take(cursor, TOKEN_NUMBER, "a number");
    do cursor_take(cursor, TOKEN_STRING, "a file's name");
    while (cursor->token.kind == TOKEN_STRING);
    while (cursor_accept(cursor, ",")) cursor_take(cursor, TOKEN_NUMBER, "a number");
    return true;
  }
  if (!cursor_accept_dotted(cursor, "section")) return false;
  while (cursor->token.kind != TOKEN_END && !cursor_at(cursor, "}")) cursor_advance(cursor);
  cursor_expect(cursor, "}");
  return true;
}

static void parse_item(Reader *reader) {
  Cursor *cursor = &reader->cursor;
  Item item = {.line = cursor->token.line};
  if (cursor_accept(cursor, ";") || skip_debugging_directive(cursor)) return;
  if (cursor_accept_dotted(cursor, "visible"))
    item.linkage = LINKAGE_VISIBLE;
  else if (cursor_accept_dotted(cursor, "extern"))
    item.linkage = LINKAGE_EXTERN;
  else if (cursor_accept_dotted(cursor, "weak") || cursor_accept_dotted(cursor, "common"))
    item.linkage = LINKAGE_WEAK;
  const Token token = cursor->token;
  if (token_is(&token, TOKEN_DOTTED, "global") || token_is(&token, TOKEN_DOTTED, "const") ||
      token_is(&token, TOKEN_DOTTED, "shared")) {
    parse_variables(reader, item);
  } else if (cursor_accept_dotted(cursor, "entry") || cursor_accept_dotted(cursor, "func")) {
    item.kind = *token.text == 'e' ? ITEM_KERNEL : ITEM_FUNCTION;
    parse_function(reader, item);
  } else if (cursor_accept_dotted(cursor, "alias")) {
    parse_alias(reader, item);
  } else if (cursor_accept_dotted(cursor, "pragma")) {
    ptx_parse_pragma(cursor);
  } else {
    cursor_expected(cursor, "a function, or a variable in .global, .const or .shared,");
  }
}

SyntaxError ptx_parse_module(Arena *arena, const char *text, bool (*take)(void *, Arena *, Item *), void *context) {
  Arena own = {0};
  Reader reader = {{.arena = &own, .lexer = {.next = text}, .in_module = true}, take, context, false};
  cursor_advance(&reader.cursor);
  parse_header(&reader.cursor);
  while (reader.cursor.token.kind != TOKEN_END && !reader.has_stopped) {
    arena_free(&own);
    parse_item(&reader);
  }
  const char *message = reader.has_stopped ? NULL : reader.cursor.error;
  const SyntaxError error = {message ? arena_format(arena, "%s", message) : NULL, reader.cursor.token.line};
  arena_free(&own);
  return error;
}
