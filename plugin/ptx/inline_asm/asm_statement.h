// An asm statement as the user wrote it, recovered from clang's call.
#pragma once
#include "plugin/ptx/operation/source.h"

// What %N stands for.
typedef struct Argument {
  const PtxType *type;   // NULL for "n"
  Value value;           // what the call passes; NULL for an output
  Type result;           // what the call returns; NULL for an input
  struct Argument *tied; // the output whose register an input shares
  bool is_text;          // "C"
  Value variable;        // holds the register, if the PTX writes to it
} Argument;

typedef struct {
  Source source;       // It goes before clang's call. Its program's `error` also tells of bad constraints.
  Argument *arguments; // outputs first
  unsigned argument_count, output_count;
} AsmStatement;

// Whether the instruction is an asm statement that is not written for AMD's own assembler.
bool is_ptx_call(Value instruction);
ValueList ptx_calls_in(Unit *unit, Value function);
AsmStatement *read_asm_statement(Unit *unit, Arena *arena, Value call);
// Keeps a statement without PTX as the barrier to optimisation that it is meant to be.
void keep_empty_statement(Unit *unit, const AsmStatement *statement);
