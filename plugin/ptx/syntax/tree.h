// The syntax tree of a piece of PTX.
#pragma once
#include "plugin/ir/arena.h"
#include "plugin/ptx/syntax/lexer.h"

// Limits, far above real use. docs/ptx.md states them.
enum {
  PTX_MAX_TEXT = 1 << 20,
  PTX_MAX_NESTING = 256,
  PTX_MAX_MODIFIERS = 16,
  PTX_MAX_OPERANDS = 16,
  PTX_MAX_ELEMENTS = 256,
};

typedef struct Operand {
  enum {
    OPERAND_NAME,     // a register, special register, variable or label
    OPERAND_ARGUMENT, // %N
    OPERAND_NUMBER,
    OPERAND_SINK,    // _
    OPERAND_VECTOR,  // {a, b}
    OPERAND_PAIR,    // d|p
    OPERAND_ADDRESS, // [a], with one element
    OPERAND_LIST,    // (a, b), in a call
  } kind;
  const char *name;
  unsigned argument;
  Number number;
  const char *selector; // the x of %tid.x, the b0 of a.b0
  int64_t offset;       // the 4 of a+4
  bool inverted;        // !p
  bool negated;         // -a
  bool in_brackets;     // the c of [texture, c], which stands as an operand of its own
  struct Operand *elements;
  unsigned count;
} Operand;

typedef struct {
  const char *opcode;
  const char *spelling; // the opcode and its modifiers, for messages
  const char **modifiers;
  unsigned modifier_count;
  Operand *guard; // @p, or NULL
  Operand *operands;
  unsigned operand_count;
} Instruction;

typedef struct {
  const char *space, *type; // reg, u32
  unsigned lanes;           // the 4 of .v4, else 1
  uint64_t alignment;       // or 0
  uint64_t range;           // the 8 of r<8>, else 0
  uint64_t length;          // the 8 of buffer[8], else 0
} Declaration;

typedef struct {
  enum {
    STATEMENT_INSTRUCTION,
    STATEMENT_DECLARATION,
    STATEMENT_LABEL,
    STATEMENT_TARGETS, // name: .branchtargets a, b; the labels are the operands of `instruction`
    STATEMENT_OPEN,    // Braces are statements of their own, since a scope may span several asm statements.
    STATEMENT_CLOSE,
  } kind;
  unsigned line;    // from 0
  const char *name; // what is declared or labelled
  Instruction instruction;
  Declaration declaration;
} Statement;

typedef struct {
  Statement *statements;
  unsigned count;
  const char *error; // or NULL
  Statement failed;  // as much as was read of the statement that holds the error
} Program;
