// Makes programs from the table, damages them, and hands them to the fuzz target. PTX_FUZZ_RUNS makes it run longer.
#include "tests/ptx/fuzz.h"
#include "tests/ptx/spellings.h"
#include "tests/support/test.h"
#include <stdlib.h>
#include <string.h>

static uint64_t state = 1;

#define PICK(list) (list)[random_below(&state, sizeof(list) / sizeof *(list))]

static const char *const FRAGMENTS[] = {
    "{",
    "}",
    "[",
    "]",
    "(",
    ")",
    "|",
    ",",
    ";",
    ":",
    "!",
    "-",
    "+4",
    "@p ",
    "@!q ",
    "_",
    "%0",
    "%1",
    "%4",
    "%6",
    "%8",
    "%9",
    "%10",
    "%99999999999",
    "$0",
    "$8",
    "$77",
    "${0:x}",
    "$(",
    "$",
    "%tid",
    "%tid.x",
    "%clock64",
    "v",
    "v.y",
    "r3",
    "cell",
    "own",
    "L",
    "T",
    ".b1",
    ".h10",
    ".v4",
    ".pred",
    ".b128",
    "0",
    "-1",
    "1.5",
    "0f3F800000",
    "0x",
    "1<<70",
    "1?2:3",
    "(.s64)",
    "/*",
    "//",
    "\"",
    "\n",
    "\f",
    "{r0,r1}",
    "{r0,_,r1,r2}",
    "[cell+4]",
    "[0]",
    "p|q",
    "L:",
    "bra L;",
    "exit;",
    ".reg .u32 r<9>;",
    ".reg .v2 .f16 p;",
    ".local .b8 r1[2147483647];",
    ".shared .align 1073741824 .b128 q[3];",
    "T: .branchtargets L, M;",
    "WARP_SZ",
};

static const char *operand_for(Arena *arena, const Slot *slot) {
  static const char *const ADDRESSES[] = {"[%4]", "[%1+8]"};
  if (slot->kind == SLOT_ADDRESS) return PICK(ADDRESSES);
  if (slot->kind == SLOT_OBJECT || slot->kind == SLOT_COORDINATES)
    return slot->kind == SLOT_OBJECT ? "[%1" : "{r0, r1, r2, r3}]";
  if (slot->kind != SLOT_VALUE) return slot->kind == SLOT_LABEL ? "L" : "T";
  if (slot->constant) return "16";
  unsigned bits = slot->type->bits;
  const char *name = bits == 1 ? "p" : bits <= 16 ? "%2" : bits == 32 ? "r1" : bits == 64 ? "%1" : "%10";
  const char *selector = random_selector(arena, slot->selectors, &state), *text = name;
  for (unsigned i = 1; i < slot->lanes; i++) text = arena_format(arena, "%s, %s", text, name);
  if (selector) return arena_format(arena, "%s.%s", name, selector);
  return slot->lanes > 1 ? arena_format(arena, "{%s}", text) : text;
}

static const char *random_instruction(Arena *arena) {
  unsigned families = 0;
  while (PTX_FAMILIES[families]) families++;
  const Family *family = PTX_FAMILIES[random_below(&state, families)];
  const Form *form = &family->forms[random_below(&state, (unsigned)family->count)];
  const Match *match = spell(arena, form, random_below(&state, (unsigned)spelling_count(form)));
  const char *text = match->instruction->spelling, *separator = " ";
  for (int i = -1; i < MAX_SOURCES; i++) {
    const Slot *slot = i < 0 ? &match->result : &match->sources[i];
    if (slot->kind == SLOT_NONE || (slot->optional && random_below(&state, 2))) continue;
    text = arena_format(arena, "%s%s%s", text, separator,
                        random_below(&state, 12) ? operand_for(arena, slot) : PICK(FRAGMENTS));
    separator = ", ";
  }
  return arena_format(arena, "%s%s;", random_below(&state, 4) ? "" : "@q ", text);
}

static const char *damage(Arena *arena, const char *text) {
  unsigned length = (unsigned)strlen(text), at = random_below(&state, length + 1), cut = random_below(&state, 4);
  char byte[] = {(char)(1 + random_below(&state, 255)), 0};
  return arena_format(arena, "%.*s%s%s", (int)at, text, random_below(&state, 8) ? PICK(FRAGMENTS) : byte,
                      text + (at + cut < length ? at + cut : length));
}

TEST(Fuzz, NoTextCrashesOrGivesBadIR) {
  const char *setting = getenv("PTX_FUZZ_RUNS");
  unsigned long runs = setting ? strtoul(setting, NULL, 10) : 5000;
  for (unsigned long run = 0; run < runs; run++) {
    Arena arena = {0};
    const char *text = "{ .reg .pred p, q; .reg .b32 r<4>; .reg .v4 .f32 v; .shared .u32 cell[4]; .local .u64 own; T: "
                       ".branchtargets L, M; L:";
    for (unsigned i = 1 + random_below(&state, 3); i > 0; i--)
      text = arena_format(&arena, "%s %s", text, random_instruction(&arena));
    text = arena_format(&arena, "%s M: }", text);
    for (unsigned i = random_below(&state, 3); i > 0; i--) text = damage(&arena, text);
    LLVMFuzzerTestOneInput((const uint8_t *)text, strlen(text));
    arena_free(&arena);
  }
  // Both kinds of text must be common, or the run has shown little.
  EXPECT_THAT(fuzz_accepted > runs / 10 && fuzz_accepted < runs - runs / 10, "%lu of %lu texts were taken",
              fuzz_accepted, runs);
}
