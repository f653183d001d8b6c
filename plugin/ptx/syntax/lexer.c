// Splits PTX into tokens (PTX ISA, chapter 4).
#include "plugin/ptx/syntax/lexer.h"
#include <stdlib.h>
#include <string.h>

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
static bool continues_name(char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '$'; }

static const char *end_of_name(const char *c) {
  while (continues_name(*c)) c++;
  return c;
}

// Returns false at a comment with no end.
static bool skip_space(Lexer *lexer) {
  for (;;) {
    const char *c = lexer->next, *end = c + strspn(c, " \t\r\n\f\v");
    if (c[0] == '/' && c[1] == '/') end = c + strcspn(c, "\n");
    if (c[0] == '/' && c[1] == '*') {
      for (end = c + 2; end[0] != '*' || end[1] != '/'; end++)
        if (!*end) return false;
      end += 2;
    }
    if (end == c) return true;
    for (; c < end; c++) lexer->line += *c == '\n';
    lexer->next = end;
  }
}

static unsigned digit_value(char c) {
  if (is_digit(c)) return (unsigned)(c - '0');
  return is_letter(c) ? (unsigned)((c | 0x20) - 'a' + 10) : 99;
}

static const char *read_digits(const char *c, unsigned base, Token *token) {
  const char *start = c;
  uint64_t *value = &token->number.bits;
  for (; digit_value(*c) < base; c++)
    if (__builtin_mul_overflow(*value, base, value) || __builtin_add_overflow(*value, digit_value(*c), value))
      token->problem = "a number does not fit in 64 bits";
  if (c == start) token->problem = "malformed number";
  return c;
}

static const char *read_number(const char *c, Token *token) {
  int prefix = c[0] == '0' ? c[1] | 0x20 : 0;
  char after_digits = c[strspn(c, "0123456789")];
  if (prefix == 'f' || prefix == 'd') {
    const char *end = read_digits(c + 2, 16, token);
    token->number.kind = prefix == 'f' ? NUMBER_F32 : NUMBER_F64;
    if (end - c != (prefix == 'f' ? 10 : 18)) token->problem = "0f takes 8 hexadecimal digits, and 0d takes 16";
    return end;
  }
  if (after_digits == '.' || (after_digits | 0x20) == 'e') {
    char *end;
    double value = strtod(c, &end);
    memcpy(&token->number.bits, &value, sizeof value);
    token->number.kind = NUMBER_F64;
    return end;
  }
  if (prefix == 'x' || prefix == 'b')
    c = read_digits(c + 2, prefix == 'x' ? 16 : 2, token);
  else
    c = read_digits(c, c[0] == '0' ? 8 : 10, token);
  if (*c == 'U' || token->number.bits > INT64_MAX) token->number.kind = NUMBER_UNSIGNED;
  return c + (*c == 'U');
}

static const char *read_dotted(const char *c) {
  c = end_of_name(c);
  while (c[0] == ':' && c[1] == ':' && continues_name(c[2])) c = end_of_name(c + 2);
  return c;
}

static const char *read_punctuation(const char *c, Token *token) {
  static const char *const PAIRS[] = {"<<", ">>", "<=", ">=", "==", "!=", "&&", "||"};
  for (size_t i = 0; i < sizeof PAIRS / sizeof *PAIRS; i++)
    if (!strncmp(c, PAIRS[i], 2)) return c + 2;
  if (!strchr("{}[]()<>,;:@!|&^~+-*/%?=", *c)) token->problem = "a character that PTX does not have";
  return c + 1;
}

// Sets the token's kind, and returns its end.
static const char *read_token(const char *c, Token *token) {
  if (!*c) return c;
  if (is_digit(*c) || (*c == '.' && is_digit(c[1]) && !is_letter(c[2]))) {
    token->kind = TOKEN_NUMBER;
    c = read_number(c, token);
    if (continues_name(*c)) token->problem = "malformed number";
    return c;
  }
  if (*c == '%' && is_digit(c[1])) {
    token->kind = TOKEN_ARGUMENT;
    return read_digits(c + 1, 10, token);
  }
  if (continues_name(*c) || (*c == '%' && continues_name(c[1]))) {
    token->kind = TOKEN_NAME;
    return end_of_name(c + 1);
  }
  if (*c == '.' && continues_name(c[1])) {
    token->kind = TOKEN_DOTTED;
    return read_dotted(++token->text);
  }
  if (*c == '"') {
    token->kind = TOKEN_STRING;
    c += 1 + strcspn(c + 1, "\"\n");
    if (*c == '"') return c + 1;
    token->problem = "a string has no end";
    return c;
  }
  token->kind = TOKEN_PUNCTUATION;
  return read_punctuation(c, token);
}

Token ptx_next_token(Lexer *lexer) {
  Token token = {.kind = TOKEN_END};
  if (!skip_space(lexer)) token.problem = "a comment has no end";
  token.text = lexer->next;
  token.line = lexer->line;
  lexer->next = read_token(lexer->next, &token);
  token.length = (size_t)(lexer->next - token.text);
  if (token.length > PTX_MAX_NAME) token.problem = "a token is longer than the limit of 65536 characters";
  if (token.problem) token.kind = TOKEN_INVALID;
  return token;
}

bool token_is(const Token *token, TokenKind kind, const char *text) {
  return token->kind == kind && strlen(text) == token->length && !memcmp(token->text, text, token->length);
}
