// Steps through tokens, and keeps the first error.
#include "plugin/ptx/syntax/cursor.h"

void cursor_fail(Cursor *cursor, const char *problem) {
  if (!cursor->error) cursor->error = problem;
  cursor->token.kind = TOKEN_END;
}

void cursor_expected(Cursor *cursor, const char *what) {
  const Token *token = &cursor->token;
  if (token->kind == TOKEN_END)
    cursor_fail(cursor, arena_format(cursor->arena, "expected %s at the end of the text", what));
  else
    cursor_fail(cursor, arena_format(cursor->arena, "expected %s before '%s%.*s'", what,
                                     token->kind == TOKEN_DOTTED ? "." : "", (int)token->length, token->text));
}

void cursor_advance(Cursor *cursor) {
  if (cursor->error) return;
  cursor->token = ptx_next_token(&cursor->lexer);
  if (cursor->token.kind == TOKEN_INVALID)
    cursor_fail(cursor, arena_format(cursor->arena, "%s, at '%.24s'", cursor->token.problem, cursor->token.text));
}

bool cursor_at(const Cursor *cursor, const char *punctuation) {
  return token_is(&cursor->token, TOKEN_PUNCTUATION, punctuation);
}

bool cursor_accept(Cursor *cursor, const char *punctuation) {
  if (!cursor_at(cursor, punctuation)) return false;
  cursor_advance(cursor);
  return true;
}

void cursor_expect(Cursor *cursor, const char *punctuation) {
  if (!cursor_accept(cursor, punctuation)) cursor_expected(cursor, arena_format(cursor->arena, "'%s'", punctuation));
}

bool cursor_accept_dotted(Cursor *cursor, const char *word) {
  if (!token_is(&cursor->token, TOKEN_DOTTED, word)) return false;
  cursor_advance(cursor);
  return true;
}

const char *cursor_take(Cursor *cursor, TokenKind kind, const char *what) {
  if (cursor->token.kind != kind) return cursor_expected(cursor, what), "";
  const char *text = arena_string(cursor->arena, cursor->token.text, cursor->token.length);
  cursor_advance(cursor);
  return text;
}

uint64_t cursor_integer(Cursor *cursor, Number number) {
  if (number.kind == NUMBER_F32 || number.kind == NUMBER_F64) cursor_fail(cursor, "expected an integer, not a float");
  return number.bits;
}

uint64_t cursor_size(Cursor *cursor, Number number) {
  if (!cursor_integer(cursor, number) || number.bits > INT32_MAX)
    cursor_fail(cursor, "a size must lie in 1 to 2^31 - 1");
  return number.bits;
}
