// Evaluates constant expressions, with C's operators on 64-bit integers and doubles (PTX ISA, 4.5.5 and 4.5.6).
#include "plugin/ptx/syntax/cursor.h"
#include <string.h>

typedef enum { OR_ELSE, AND_ALSO, OR, XOR, AND, EQ, NE, LT, GT, LE, GE, SHL, SHR, ADD, SUB, MUL, DIV, REM } Operator;

static const struct {
  const char *text;
  int precedence;
} OPERATORS[] = {
    [OR_ELSE] = {"||", 1}, [AND_ALSO] = {"&&", 2}, [OR] = {"|", 3},   [XOR] = {"^", 4}, [AND] = {"&", 5},
    [EQ] = {"==", 6},      [NE] = {"!=", 6},       [LT] = {"<", 7},   [GT] = {">", 7},  [LE] = {"<=", 7},
    [GE] = {">=", 7},      [SHL] = {"<<", 8},      [SHR] = {">>", 8}, [ADD] = {"+", 9}, [SUB] = {"-", 9},
    [MUL] = {"*", 10},     [DIV] = {"/", 10},      [REM] = {"%", 10},
};

static bool is_float(Number x) { return x.kind == NUMBER_F32 || x.kind == NUMBER_F64; }
static Number signed_number(uint64_t bits) { return (Number){NUMBER_SIGNED, bits}; }
static Number unsigned_number(uint64_t bits) { return (Number){NUMBER_UNSIGNED, bits}; }

static Number double_number(double value) {
  Number number = {.kind = NUMBER_F64};
  memcpy(&number.bits, &value, sizeof value);
  return number;
}

static Number require_integer(Cursor *cursor, Number x) {
  if (is_float(x)) cursor_fail(cursor, "this operator takes integers");
  return x;
}

static Number apply_to_doubles(Cursor *cursor, Operator op, Number left, Number right) {
  double x, y;
  memcpy(&x, &left.bits, sizeof x);
  memcpy(&y, &right.bits, sizeof y);
  if (left.kind != NUMBER_F64 || right.kind != NUMBER_F64)
    cursor_fail(cursor, "a constant expression takes two integers or two doubles");
  switch (op) {
  case EQ: return signed_number(x == y);
  case NE: return signed_number(x != y);
  case LT: return signed_number(x < y);
  case GT: return signed_number(x > y);
  case LE: return signed_number(x <= y);
  case GE: return signed_number(x >= y);
  case ADD: return double_number(x + y);
  case SUB: return double_number(x - y);
  case MUL: return double_number(x * y);
  case DIV: return double_number(x / y);
  default: return require_integer(cursor, left);
  }
}

static uint64_t shift_right(Number x, uint64_t count) {
  uint64_t sign = x.kind == NUMBER_SIGNED && (int64_t)x.bits < 0 ? UINT64_MAX : 0;
  return sign ^ (count < 64 ? (x.bits ^ sign) >> count : 0);
}

static Number apply(Cursor *cursor, Operator op, Number left, Number right) {
  if (is_float(left) || is_float(right)) return apply_to_doubles(cursor, op, left, right);
  uint64_t x = left.bits, y = right.bits;
  bool is_signed = left.kind == NUMBER_SIGNED && right.kind == NUMBER_SIGNED;
  bool less = is_signed ? (int64_t)x < (int64_t)y : x < y;
  Number (*usual)(uint64_t) = is_signed ? signed_number : unsigned_number;
  if ((op == DIV || op == REM) && !y) {
    cursor_fail(cursor, "a constant expression divides by zero");
    return left;
  }
  switch (op) {
  case OR_ELSE: return signed_number(x || y);
  case AND_ALSO: return signed_number(x && y);
  case OR: return unsigned_number(x | y);
  case XOR: return unsigned_number(x ^ y);
  case AND: return unsigned_number(x & y);
  case EQ: return signed_number(x == y);
  case NE: return signed_number(x != y);
  case LT: return signed_number(less);
  case GT: return signed_number(!less && x != y);
  case LE: return signed_number(less || x == y);
  case GE: return signed_number(!less);
  case SHL: return (Number){left.kind, y < 64 ? x << y : 0};
  case SHR: return (Number){left.kind, shift_right(left, y)};
  case ADD: return usual(x + y);
  case SUB: return usual(x - y);
  case MUL: return usual(x * y);
  case REM: return signed_number(x % y);
  case DIV: break;
  }
  if (!is_signed) return usual(x / y);
  return usual(y == UINT64_MAX ? -x : (uint64_t)((int64_t)x / (int64_t)y));
}

// Runs one level of the recursion, within the limit.
static Number nested(Cursor *cursor, Number (*parse)(Cursor *)) {
  Number number = {0};
  if (++cursor->depth > PTX_MAX_NESTING)
    cursor_fail(cursor, "an expression nests deeper than the limit of 256");
  else
    number = parse(cursor);
  cursor->depth--;
  return number;
}

static Number parse_unary(Cursor *cursor) {
  if (cursor_accept(cursor, "+")) return nested(cursor, parse_unary);
  if (cursor_accept(cursor, "!")) return signed_number(!require_integer(cursor, nested(cursor, parse_unary)).bits);
  if (cursor_accept(cursor, "~")) return unsigned_number(~require_integer(cursor, nested(cursor, parse_unary)).bits);
  if (!cursor_accept(cursor, "-")) return ptx_parse_primary(cursor);
  Number x = nested(cursor, parse_unary);
  x.bits = is_float(x) ? x.bits ^ UINT64_C(1) << (x.kind == NUMBER_F32 ? 31 : 63) : -x.bits;
  return x;
}

Number ptx_parse_primary(Cursor *cursor) {
  Number number = cursor->token.number;
  if (cursor_accept(cursor, "(")) {
    bool to_signed = token_is(&cursor->token, TOKEN_DOTTED, "s64");
    if (to_signed || token_is(&cursor->token, TOKEN_DOTTED, "u64")) {
      cursor_advance(cursor);
      cursor_expect(cursor, ")");
      return (to_signed ? signed_number : unsigned_number)(require_integer(cursor, nested(cursor, parse_unary)).bits);
    }
    number = nested(cursor, ptx_parse_expression);
    cursor_expect(cursor, ")");
    return number;
  }
  if (token_is(&cursor->token, TOKEN_NAME, "WARP_SZ"))
    number = signed_number(32);
  else if (cursor->token.kind != TOKEN_NUMBER)
    cursor_expected(cursor, "an operand");
  cursor_advance(cursor);
  return number;
}

static Number parse_binary(Cursor *cursor, int least_precedence) {
  enum { COUNT = sizeof OPERATORS / sizeof *OPERATORS };
  Number left = parse_unary(cursor);
  for (;;) {
    unsigned op = 0;
    while (op < COUNT && !cursor_at(cursor, OPERATORS[op].text)) op++;
    if (op == COUNT || OPERATORS[op].precedence < least_precedence) return left;
    cursor_advance(cursor);
    left = apply(cursor, (Operator)op, left, parse_binary(cursor, OPERATORS[op].precedence + 1));
  }
}

Number ptx_parse_expression(Cursor *cursor) {
  Number condition = parse_binary(cursor, 1);
  if (!cursor_accept(cursor, "?")) return condition;
  Number yes = nested(cursor, ptx_parse_expression);
  cursor_expect(cursor, ":");
  Number no = nested(cursor, ptx_parse_expression);
  Number chosen = require_integer(cursor, condition).bits ? yes : no;
  if (!is_float(chosen) && (yes.kind == NUMBER_UNSIGNED || no.kind == NUMBER_UNSIGNED)) chosen.kind = NUMBER_UNSIGNED;
  return chosen;
}
