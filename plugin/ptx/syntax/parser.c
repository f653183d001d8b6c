// Parses statements and operands, by recursive descent.
#include "plugin/ptx/syntax/parser.h"
#include "plugin/ptx/syntax/cursor.h"
#include <string.h>

static const char *take_text(Cursor *cursor) { return cursor_take(cursor, cursor->token.kind, ""); }

static Token peek(const Cursor *cursor) {
  Lexer lexer = cursor->lexer;
  return ptx_next_token(&lexer);
}

static bool names_something(Token token) {
  return token.kind == TOKEN_ARGUMENT || (token.kind == TOKEN_NAME && !token_is(&token, TOKEN_NAME, "WARP_SZ"));
}

static Operand parse_scalar(Cursor *cursor) {
  Operand operand = {0};
  if (names_something(peek(cursor))) {
    operand.inverted = cursor_accept(cursor, "!");
    operand.negated = !operand.inverted && cursor_accept(cursor, "-");
  }
  if (!names_something(cursor->token)) return (Operand){.kind = OPERAND_NUMBER, .number = ptx_parse_expression(cursor)};
  if (cursor->token.kind == TOKEN_ARGUMENT) {
    operand.kind = OPERAND_ARGUMENT;
    operand.argument = cursor->token.number.bits < UINT32_MAX ? (unsigned)cursor->token.number.bits : UINT32_MAX;
  } else if (token_is(&cursor->token, TOKEN_NAME, "_")) {
    operand.kind = OPERAND_SINK;
  }
  operand.name = take_text(cursor);
  if (cursor->token.kind == TOKEN_DOTTED) operand.selector = take_text(cursor);
  if (cursor_at(cursor, "+") || cursor_at(cursor, "-"))
    operand.offset = (int64_t)cursor_integer(cursor, ptx_parse_expression(cursor));
  return operand;
}

static void append(Cursor *cursor, Operand **operands, unsigned *count, Operand operand) {
  *operands = arena_grow(cursor->arena, *operands, *count, sizeof operand);
  (*operands)[(*count)++] = operand;
}

static void parse_list(Cursor *cursor, Operand **operands, unsigned *count, Operand (*parse)(Cursor *),
                       unsigned limit) {
  do {
    if (*count == limit)
      cursor_fail(cursor, arena_format(cursor->arena, "a list is longer than the limit of %u", limit));
    append(cursor, operands, count, parse(cursor));
  } while (cursor_accept(cursor, ","));
}

static Operand parse_value(Cursor *cursor) {
  if (!cursor_accept(cursor, "{")) return parse_scalar(cursor);
  Operand vector = {.kind = OPERAND_VECTOR};
  parse_list(cursor, &vector.elements, &vector.count, parse_scalar, PTX_MAX_ELEMENTS);
  cursor_expect(cursor, "}");
  return vector;
}

static Operand parse_compound(Cursor *cursor) {
  Operand whole = {0};
  if (cursor_accept(cursor, "[")) {
    whole.kind = OPERAND_ADDRESS;
    append(cursor, &whole.elements, &whole.count, parse_scalar(cursor));
    cursor->in_brackets = cursor_at(cursor, ",");
    if (!cursor->in_brackets) cursor_expect(cursor, "]");
    return whole;
  }
  Operand first = parse_value(cursor);
  if (!cursor_accept(cursor, "|")) return first;
  whole.kind = OPERAND_PAIR;
  append(cursor, &whole.elements, &whole.count, first);
  append(cursor, &whole.elements, &whole.count, parse_scalar(cursor));
  return whole;
}

static Operand parse_operand(Cursor *cursor) {
  bool in_brackets = cursor->in_brackets;
  cursor->in_brackets = false;
  Operand operand = parse_compound(cursor);
  operand.in_brackets = in_brackets;
  if (in_brackets) cursor_expect(cursor, "]");
  return operand;
}

static Operand parse_call_operand(Cursor *cursor) {
  if (!cursor_accept(cursor, "(")) return parse_scalar(cursor);
  Operand list = {.kind = OPERAND_LIST};
  if (!cursor_at(cursor, ")")) parse_list(cursor, &list.elements, &list.count, parse_scalar, PTX_MAX_ELEMENTS);
  cursor_expect(cursor, ")");
  return list;
}

static void parse_instruction(Cursor *cursor, Instruction *instruction) {
  if (cursor_accept(cursor, "@")) {
    instruction->guard = arena_alloc(cursor->arena, sizeof(Operand));
    *instruction->guard = parse_scalar(cursor);
  }
  if (cursor->token.kind != TOKEN_NAME) {
    cursor_expected(cursor, "an instruction");
    return;
  }
  instruction->spelling = instruction->opcode = take_text(cursor);
  while (cursor->token.kind == TOKEN_DOTTED) {
    if (instruction->modifier_count == PTX_MAX_MODIFIERS) {
      *instruction = (Instruction){.spelling = instruction->opcode};
      cursor_fail(cursor, "more modifiers than the limit of 16");
      return;
    }
    const char *modifier = take_text(cursor);
    instruction->modifiers = (const char **)arena_grow(cursor->arena, (void *)instruction->modifiers,
                                                       instruction->modifier_count, sizeof modifier);
    instruction->modifiers[instruction->modifier_count++] = modifier;
    instruction->spelling = arena_format(cursor->arena, "%s.%s", instruction->spelling, modifier);
  }
  Operand (*parse)(Cursor *) =
      cursor->in_module && !strcmp(instruction->opcode, "call") ? parse_call_operand : parse_operand;
  if (!cursor_at(cursor, ";") && cursor->token.kind != TOKEN_END)
    parse_list(cursor, &instruction->operands, &instruction->operand_count, parse, PTX_MAX_OPERANDS);
  cursor_expect(cursor, ";");
}

static void add_statement(Cursor *cursor, Program *program, const Statement *statement) {
  if (cursor->error) return;
  program->statements = arena_grow(cursor->arena, program->statements, program->count, sizeof *statement);
  program->statements[program->count++] = *statement;
}

void ptx_parse_attributes(Cursor *cursor, Declaration *declaration) {
  declaration->lanes = 1;
  while (!declaration->type && !cursor->error) {
    const char *word = cursor_take(cursor, TOKEN_DOTTED, "a type");
    if (!strcmp(word, "align"))
      declaration->alignment = cursor_size(cursor, ptx_parse_primary(cursor));
    else if (!strcmp(word, "v2") || !strcmp(word, "v4"))
      declaration->lanes = (unsigned)(word[1] - '0');
    else
      declaration->type = word;
  }
  if (declaration->alignment & (declaration->alignment - 1)) cursor_fail(cursor, "an alignment must be a power of two");
}

// One statement for each name.
static void parse_declarations(Cursor *cursor, Program *program, Statement *statement) {
  Declaration *declaration = &statement->declaration;
  statement->kind = STATEMENT_DECLARATION;
  ptx_parse_attributes(cursor, declaration);
  do {
    declaration->range = declaration->length = 0;
    statement->name = cursor_take(cursor, TOKEN_NAME, "a name");
    if (cursor_accept(cursor, "<")) {
      declaration->range = cursor_size(cursor, ptx_parse_primary(cursor));
      cursor_expect(cursor, ">");
    }
    while (cursor_accept(cursor, "[")) {
      uint64_t extent = cursor_size(cursor, ptx_parse_expression(cursor));
      declaration->length =
          cursor_size(cursor, (Number){NUMBER_UNSIGNED, declaration->length ? declaration->length * extent : extent});
      cursor_expect(cursor, "]");
    }
    add_statement(cursor, program, statement);
  } while (cursor_accept(cursor, ","));
  cursor_expect(cursor, ";");
}

// Pragmas tune NVIDIA's assembler, and have no effect on meaning.
void ptx_parse_pragma(Cursor *cursor) {
  do cursor_take(cursor, TOKEN_STRING, "a string");
  while (cursor_accept(cursor, ","));
  cursor_expect(cursor, ";");
}

// A place in the source: file, line and column, and perhaps the function that was inlined there.
static void parse_location(Cursor *cursor) {
  do {
    if (cursor->token.kind == TOKEN_NAME) cursor_advance(cursor);
    if (cursor->token.kind != TOKEN_NUMBER)
      parse_scalar(cursor);
    else
      for (int i = 0; i < 3; i++) cursor_take(cursor, TOKEN_NUMBER, "a number");
  } while (cursor_accept(cursor, ","));
}

static void parse_directive(Cursor *cursor, Program *program, Statement *statement) {
  const char *directive = take_text(cursor);
  if (!strcmp(directive, "reg") || !strcmp(directive, "local") || !strcmp(directive, "shared") ||
      (cursor->in_module && !strcmp(directive, "param"))) {
    statement->declaration.space = directive;
    parse_declarations(cursor, program, statement);
  } else if (!strcmp(directive, "pragma")) {
    ptx_parse_pragma(cursor);
  } else if (cursor->in_module && !strcmp(directive, "loc")) {
    parse_location(cursor);
  } else {
    cursor_fail(cursor, arena_format(cursor->arena, "the directive .%s is not supported%s", directive,
                                     cursor->in_module ? " inside a function" : "; declare this in C++"));
  }
}

static void parse_label(Cursor *cursor, Statement *statement) {
  statement->kind = STATEMENT_LABEL;
  statement->name = take_text(cursor);
  cursor_advance(cursor);
  if (cursor->in_module &&
      (cursor_accept_dotted(cursor, "callprototype") || cursor_accept_dotted(cursor, "calltargets"))) {
    // A call's own arguments tell all that these do.
    while (cursor->token.kind != TOKEN_END && !cursor_at(cursor, ";")) cursor_advance(cursor);
    return;
  }
  if (!cursor_accept_dotted(cursor, "branchtargets")) return;
  statement->kind = STATEMENT_TARGETS;
  parse_list(cursor, &statement->instruction.operands, &statement->instruction.operand_count, parse_scalar, 1 << 16);
  cursor_expect(cursor, ";");
}

static void parse_statement(Cursor *cursor, Program *program, Statement *statement) {
  Token next = peek(cursor);
  if (cursor_accept(cursor, ";")) return;
  if (cursor->token.kind == TOKEN_DOTTED) {
    parse_directive(cursor, program, statement);
    return;
  }
  if (cursor_accept(cursor, "{"))
    statement->kind = STATEMENT_OPEN;
  else if (cursor_accept(cursor, "}"))
    statement->kind = STATEMENT_CLOSE;
  else if (cursor->token.kind == TOKEN_NAME && token_is(&next, TOKEN_PUNCTUATION, ":"))
    parse_label(cursor, statement);
  else
    parse_instruction(cursor, &statement->instruction);
  add_statement(cursor, program, statement);
}

static Program parse_statements(Cursor *cursor, bool is_body) {
  Program program = {0};
  int depth = 0;
  while (cursor->token.kind != TOKEN_END && (!is_body || depth || !program.count)) {
    program.failed = (Statement){.line = cursor->token.line};
    depth += cursor_at(cursor, "{") - (depth && cursor_at(cursor, "}"));
    if (depth > PTX_MAX_NESTING) cursor_fail(cursor, "braces nest deeper than the limit of 256");
    parse_statement(cursor, &program, &program.failed);
  }
  if (is_body && depth) cursor_expected(cursor, "'}'");
  program.error = cursor->error;
  return program;
}

Program ptx_parse_body(Cursor *cursor) { return parse_statements(cursor, true); }

Program ptx_parse(Arena *arena, const char *text) {
  Cursor cursor = {.arena = arena, .lexer = {.next = text}};
  if (strlen(text) > PTX_MAX_TEXT) cursor_fail(&cursor, "the statement is longer than the limit of 1 MiB");
  cursor_advance(&cursor);
  return parse_statements(&cursor, false);
}
