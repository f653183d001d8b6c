// The parser's place in the text, shared by its statement and expression halves.
#pragma once
#include "plugin/ptx/syntax/tree.h"

typedef struct {
  Arena *arena;
  Lexer lexer;
  Token token;
  unsigned depth;
  bool in_module;    // Only there may code declare parameters and call.
  bool in_brackets;  // after "[texture"
  const char *error; // Once it is set, the token stays TOKEN_END, and so every loop ends.
} Cursor;

void cursor_advance(Cursor *cursor);
bool cursor_at(const Cursor *cursor, const char *punctuation);
bool cursor_accept(Cursor *cursor, const char *punctuation);
void cursor_expect(Cursor *cursor, const char *punctuation);
void cursor_fail(Cursor *cursor, const char *problem);
void cursor_expected(Cursor *cursor, const char *what);
// The same for a directive or a modifier, without its dot.
bool cursor_accept_dotted(Cursor *cursor, const char *word);
// Gives the text of the token, which must be of this kind.
const char *cursor_take(Cursor *cursor, TokenKind kind, const char *what);
uint64_t cursor_integer(Cursor *cursor, Number number);
uint64_t cursor_size(Cursor *cursor, Number number);

Number ptx_parse_expression(Cursor *cursor);
// A literal or an expression in parentheses: in r<8>, the > is no operator.
Number ptx_parse_primary(Cursor *cursor);
// What stands between a declaration's space and its name.
void ptx_parse_attributes(Cursor *cursor, Declaration *declaration);
void ptx_parse_pragma(Cursor *cursor);
// A function's statements, with their braces.
Program ptx_parse_body(Cursor *cursor);
