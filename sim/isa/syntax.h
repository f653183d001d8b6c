// Splits a line of LLVM's disassembly into its mnemonic, arguments and modifiers.
#pragma once
#include "gpus/gpus.h"
#include "sim/isa/instruction.h"

typedef enum {
  ARGUMENT_OTHER,
  ARGUMENT_OFF,
  ARGUMENT_VECTOR,
  ARGUMENT_SCALAR,
  ARGUMENT_INTEGER,
  ARGUMENT_REAL
} ArgumentKind;

typedef struct {
  ArgumentKind kind;
  unsigned reg, count;
  I64 integer;
  F64 real;
  bool negate, absolute, sign_extend, high_half;
} Argument;

enum { MAX_ARGUMENTS = 6, MAX_MNEMONIC = 64 };

struct Syntax {
  const Gpu *gpu;
  const char *text;
  U32 word;                    // The first of the encoding, for fields that are simpler there than in the text.
  char mnemonic[MAX_MNEMONIC]; // Without _e32, _e64, _dpp or _sdwa.
  bool had_suffix;
  Argument arguments[MAX_ARGUMENTS];
  unsigned count;
};

bool syntax_parse(Syntax *syntax, const char *text);
bool starts_with(const char *text, const char *prefix);

// The text after `name:`, or an empty string for a bare `name`, or NULL.
const char *modifier(const Syntax *syntax, const char *name);
I32 modifier_number(const Syntax *syntax, const char *name, I32 otherwise);
// Reads `name:[a,b,...]` and returns how many numbers it holds.
unsigned modifier_list(const Syntax *syntax, const char *name, U8 list[8]);
// Reads `name:[0,1,...]` with the first element as bit 0.
unsigned modifier_bits(const Syntax *syntax, const char *name, unsigned otherwise);

// Each is false if the argument can't serve as that operand.
bool source_operand(const Argument *argument, Type type, Operand *operand);
bool scalar_source(const Argument *argument, Type type, Operand *operand);
bool register_operand(const Argument *argument, OperandKind kind, Type type, Operand *operand);
