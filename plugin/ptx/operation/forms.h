// The rows of the table of instruction forms.
//
// One row drives the checks, the lowering, the tests and docs/ptx-instructions.md, which explains the notation. To add
// instructions, write a file of rows and name its family in families.c.
#pragma once
#include "plugin/ptx/syntax/types.h"
#include "plugin/ptx/syntax/words.h"
#include <llvm-c/Types.h>

typedef struct Op Op;

typedef struct {
  const char *syntax;  // "add [rn|rz] [sat] f32|f64": the opcode, then groups of modifiers
  const char *result;  // "T", or "" for none
  const char *sources; // "T, T, optional u32"
  LLVMValueRef (*lower)(Op *op);
  int variant; // for a function that serves several rows
} Form;

typedef struct {
  const char *title;
  const Form *forms;
  size_t count;
} Family;

#define FAMILY(title, forms) {title, forms, sizeof(forms) / sizeof *(forms)}

// Sets of modifiers that rows share.
#define BITS "b16|b32|b64"
#define UNSIGNED "u16|u32|u64"
#define SIGNED "s16|s32|s64"
#define INTEGERS UNSIGNED "|" SIGNED
#define ROUNDING "rn|rz|rm|rp"

// Which suffixes a video instruction's operand may have.
typedef struct {
  const char *name;
  const char *words; // or else the letter and `count` digits up to `top`
  char letter, top;
  unsigned count;
  bool required;
} Selectors;

// What a row asks of one operand.
typedef struct {
  enum { SLOT_NONE, SLOT_VALUE, SLOT_ADDRESS, SLOT_OBJECT, SLOT_COORDINATES, SLOT_LABEL, SLOT_TARGETS } kind;
  const PtxType *type;
  unsigned lanes;    // elements in braces, else 1
  const char *space; // of an address; NULL is generic
  const Selectors *selectors;
  bool optional, constant, wider, packable, negatable, discardable, has_predicate, or_predicate;
  const Operand *operand; // NULL if it was left out
} Slot;

enum { MAX_TYPES = 3, MAX_SOURCES = 6 };

typedef struct {
  const Instruction *instruction;
  const Form *form;
  const PtxType *types[MAX_TYPES]; // T, U and V: the type modifiers, in order
  Slot result, sources[MAX_SOURCES];
} Match;
