// Prints docs/simulator-instructions.md: it walks every opcode that LLVM can disassemble, and asks the decoder about
// each. It fails if one is neither simulated nor has a reason not to be.
#include "sim/isa/decode.h"
#include "sim/isa/syntax.h"
#include "sim/isa/tables.h"
#include "sim/support/support.h"
#include <fnmatch.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  char name[MAX_MNEMONIC];
  unsigned exists, runs; // A bit for each GPU.
} Entry;

// Why an instruction is not simulated. The first pattern that matches counts.
static const struct {
  const char *reason, *patterns;
} GROUPS[] = {
#include "tests/sim/unsimulated.def"
};

// One of each instruction set. The other GPUs have the same instructions, or fewer.
static const char *const SWEPT[] = {"gfx900",  "gfx906",  "gfx908",  "gfx90a",  "gfx942", "gfx950",
                                    "gfx1012", "gfx1030", "gfx1100", "gfx1151", "gfx1201"};

static Entry entries[4096];
static size_t entry_count;

static Entry *entry_named(const char *name) {
  static struct hsearch_data index;
  if (!entry_count) hcreate_r(2 * COUNT(entries), &index);
  Entry *fresh = &entries[entry_count];
  snprintf(fresh->name, sizeof fresh->name, "%s", name);
  ENTRY *found = NULL;
  if (entry_count + 1 == COUNT(entries) || !hsearch_r((ENTRY){fresh->name, fresh}, ENTER, &found, &index))
    fail("too many instructions");
  entry_count += found->data == fresh;
  return found->data;
}

static void try_encoding(unsigned gpu, U32 first, U32 second) {
  U32 words[5] = {first, second};
  char text[MAX_INSTRUCTION_TEXT];
  Instruction *in = decode_instruction(gpu_named(SWEPT[gpu]), (const U8 *)words, sizeof words, text);
  Syntax syntax = {0};
  if (*text && syntax_parse(&syntax, text)) {
    Entry *entry = entry_named(syntax.mnemonic);
    entry->exists |= 1U << gpu;
    entry->runs |= (U32)(in != NULL) << gpu;
  }
  instruction_free(in);
}

// The opcode's place in each encoding of any family, with operands that suit most of its instructions.
static void sweep(unsigned gpu) {
  static const struct {
    U32 base, shift, opcodes, operands[4], second_words[8];
  } ENCODINGS[] = {
      {0x80000000, 23, 125, {0, 0x0801}, {0}},       // SOP2 and SOPK
      {0xbe800000, 8, 256, {0, 2, 0x83, 0xc1}, {0}}, // SOP1
      {0xbf000000, 16, 256, {0, 1, 0xffff}, {0}},    // SOPC and SOPP
      {0x00000000, 25, 62, {0x100}, {0}},            // VOP2
      {0x7c000000, 17, 256, {0x100}, {0}},           // VOPC
      {0x7e000000, 9, 256, {0, 0x100}, {0}},         // VOP1
      {0xc0000000, 14, 8192, {0, 0x7c}, {0, 0x7c}},  // SMEM of CDNA, buffers of RDNA 4
      {0xc8000000, 17, 512, {0x100}, {0x101}},       // VOPD
      {0xcc000000, 16, 3072, {0, 0x4000}, {0, 0x100, 0x20100, 0x04020100, 0x1c020100}}, // VOP3 and VOP3P
      {0xd8000000, 16, 1024, {0}, {0}},                                                 // DS
      {0xdc000000, 14, 4096, {0}, {0, 0x7f0000, 0x7d0000, 0x7c0000}},                   // FLAT
      {0xe0000000, 18, 256, {0, 0x4000}, {0}},                                          // MUBUF
      {0xec000000, 14, 4096, {0, 0x7c}, {0, 0x100000}},                                 // FLAT of RDNA 4
      {0xf4000000, 13, 8192, {0}, {0}},                                                 // SMEM of RDNA
  };
  for (size_t i = 0; i < COUNT(ENCODINGS); i++)
    for (U32 opcode = 0; opcode < ENCODINGS[i].opcodes; opcode++)
      for (const U32 *a = ENCODINGS[i].operands; a == ENCODINGS[i].operands || (a < ENCODINGS[i].operands + 4 && *a);
           a++)
        for (const U32 *b = ENCODINGS[i].second_words; b == ENCODINGS[i].second_words || *b; b++)
          try_encoding(gpu, (ENCODINGS[i].base + (opcode << ENCODINGS[i].shift)) | *a, *b);
}

static size_t group_of(const char *name) {
  for (size_t i = 0; i < COUNT(GROUPS); i++) {
    char pattern[1024];
    snprintf(pattern, sizeof pattern, "@(%s)", GROUPS[i].patterns);
    if (fnmatch(pattern, name, FNM_EXTMATCH) == 0) return i;
  }
  return COUNT(GROUPS);
}

static int by_name(const void *a, const void *b) { return strcmp(((const Entry *)a)->name, ((const Entry *)b)->name); }

static void print_counts(void) {
  puts("| GPU | instructions | simulated |\n|---|---|---|");
  for (unsigned gpu = 0; gpu < COUNT(SWEPT); gpu++) {
    unsigned exists = 0, runs = 0;
    for (size_t i = 0; i < entry_count; i++) exists += entries[i].exists >> gpu & 1, runs += entries[i].runs >> gpu & 1;
    printf("| %s | %u | %u |\n", SWEPT[gpu], exists, runs);
  }
}

static void print_group(size_t group) {
  enum { WIDTH = 117 };
  printf("\n### %s\n", GROUPS[group].reason);
  size_t column = WIDTH;
  for (const Entry *entry = entries; entry < entries + entry_count; entry++) {
    if (entry->runs == entry->exists || group_of(entry->name) != group) continue;
    bool fits = column + strlen(entry->name) < WIDTH;
    column = (fits ? column : 0) + printf("%c`%s`", fits ? ' ' : '\n', entry->name);
  }
  puts("");
}

int main(void) {
  for (unsigned gpu = 0; gpu < COUNT(SWEPT); gpu++) sweep(gpu);
  qsort(entries, entry_count, sizeof *entries, by_name);
  puts("# Instructions in the simulator\n\n<!-- Generated by tests/sim/list_instructions.c; `./dev docs` rewrites it. "
       "-->\n\n"
       "The list is LLVM's: every mnemonic that its disassembler gives for an opcode, image and export encodings "
       "aside. The\n"
       "encodings of one mnemonic (VOP3, DPP, SDWA) count once.\n");
  print_counts();
  puts("\n## Not simulated\n\nA kernel that reaches one of these stops with its name and exit status 87.");
  for (size_t group = 0; group < COUNT(GROUPS); group++) print_group(group);
  int status = 0;
  for (const Entry *entry = entries; entry < entries + entry_count; entry++)
    if (entry->runs != entry->exists && group_of(entry->name) == COUNT(GROUPS))
      fprintf(stderr, "%s is neither simulated nor listed in unsimulated.def\n", entry->name), status = 1;
  return status;
}
