// The table of instruction forms, and how an instruction finds its row.
//
// One row drives the checks, the lowering, the tests and docs/ptx-instructions.md, which explains the notation. To add
// instructions, write a file of rows and name its family in families.c.
#pragma once
#include "plugin/ptx/parser.h"
#include "plugin/ptx/types.h"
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

// Ends with NULL.
extern const Family *const PTX_FAMILIES[];

// What is known and not translated. `word` is an opcode, or a modifier with its dot.
typedef struct {
  const char *words, *reason;
} Refusal;

// Ends with a row of zeros.
extern const Refusal PTX_REFUSALS[];

// Sets of modifiers that rows share.
#define BITS "b16|b32|b64"
#define UNSIGNED "u16|u32|u64"
#define SIGNED "s16|s32|s64"
#define INTEGERS UNSIGNED "|" SIGNED
#define ROUNDING "rn|rz|rm|rp"

// One group of a row's syntax: "rn|rz", without its brackets.
typedef struct {
  const char *words;
  size_t length;
  bool optional;
} Group;

// Reads the group at *syntax and moves past it. Returns false at the end.
bool next_group(const char **syntax, Group *group);
// The place of a word among "a|b|c", or -1.
int find_word(const char *words, size_t length, const char *word);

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

bool has_modifier(const Instruction *instruction, const char *modifier);
// The place among "a|b|c" of the one that the instruction has, or -1.
int which_modifier(const Instruction *instruction, const char *words);

// Whether the row takes the instruction's opcode and modifiers. If so, fills `match`, all but its operands.
bool match_modifiers(const Form *form, const Instruction *instruction, Match *match);
// Finds the row, and pairs operands with slots. Returns NULL, or why there is none.
const char *match_instruction(Arena *arena, const Instruction *instruction, Match *match);
// Why no row takes these modifiers; NULL if one does.
const char *explain_modifiers(Arena *arena, const Instruction *instruction);
// instructions/matrices.c: the registers of operand a, b, c or d of a product, or of the matrix m that is moved.
void describe_fragment(const Instruction *instruction, char operand, Slot *slot);
