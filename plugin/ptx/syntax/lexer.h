// The tokens of PTX.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
  TOKEN_END,
  TOKEN_INVALID,  // `problem` says why
  TOKEN_NAME,     // add, %laneid, _
  TOKEN_DOTTED,   // .u32, .L2::128B; the text leaves out the dot
  TOKEN_ARGUMENT, // %3: an operand of the asm statement
  TOKEN_NUMBER,
  TOKEN_STRING,
  TOKEN_PUNCTUATION,
} TokenKind;

// The value of a literal or of a constant expression. Floats are held as their bits.
typedef struct {
  enum { NUMBER_SIGNED, NUMBER_UNSIGNED, NUMBER_F32, NUMBER_F64 } kind;
  uint64_t bits;
} Number;

typedef struct {
  TokenKind kind;
  const char *text;
  size_t length;
  unsigned line; // from 0
  Number number; // of a number or an argument
  const char *problem;
} Token;

typedef struct {
  const char *next; // ends with a zero byte
  unsigned line;
} Lexer;

enum { PTX_MAX_NAME = 1 << 16 };

Token ptx_next_token(Lexer *lexer);
bool token_is(const Token *token, TokenKind kind, const char *text);
