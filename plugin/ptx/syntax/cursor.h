// The parser's place in the text, shared by its statement and expression halves.
#pragma once
#include "plugin/ptx/syntax/tree.h"

typedef struct {
  Arena *arena;
  Lexer lexer;
  Token token;
  unsigned depth;
  bool in_brackets;  // after "[texture"
  const char *error; // Once it is set, the token stays TOKEN_END, and so every loop ends.
} Cursor;

void cursor_advance(Cursor *cursor);
bool cursor_at(const Cursor *cursor, const char *punctuation);
bool cursor_accept(Cursor *cursor, const char *punctuation);
void cursor_expect(Cursor *cursor, const char *punctuation);
void cursor_fail(Cursor *cursor, const char *problem);
void cursor_expected(Cursor *cursor, const char *what);

Number ptx_parse_expression(Cursor *cursor);
// A literal or an expression in parentheses: in r<8>, the > is no operator.
Number ptx_parse_primary(Cursor *cursor);
