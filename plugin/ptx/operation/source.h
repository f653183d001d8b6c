// A piece of PTX, and all that lowering may know of where it came from. An asm statement is one source, and the body of
// a module's function is another.
#pragma once
#include "plugin/ir/ir.h"
#include "plugin/ptx/syntax/parser.h"
#include "plugin/ptx/syntax/types.h"

// What an operand stands for.
typedef struct {
  const PtxType *type; // NULL if it takes whatever type is asked for
  Value variable;      // a register that can be written
  Value value;         // or else its value
  bool is_address;     // of a variable in memory, in that variable's own space
} Binding;

typedef struct Op Op;
typedef struct Source Source;
struct Source {
  Program program;
  Value before;      // The insertion point: new code goes just before this instruction.
  bool may_contract; // Whether a product and a sum that name no rounding may fuse.
  // Binds a %N, or a name that the PTX does not declare. False if there is no such thing.
  bool (*resolve)(const Source *source, const Operand *operand, Binding *binding);
  // Makes an error of a line of the text, counted from 0.
  void (*fail)(Unit *unit, const Source *source, unsigned line, const char *message);
  // Sees each instruction before the table does, and says whether it has dealt with it. It may be NULL.
  bool (*intercept)(Op *op, const Instruction *instruction);
  LLVMMetadataRef scope; // If there is one, new code gets the lines of the text.
  Block *labels;         // By statement, made on demand.
};
