// Damages a module that has every directive, word by word. PTX_FUZZ_RUNS makes it run longer.
#include "tests/loadable/files.h"
#include "tests/ptx/fuzz.h"
#include "tests/ptx/spellings.h"
#include "tests/support/test.h"
#include <string.h>

static uint64_t state = 1;

static const char *const RARE[] = {"",        "0",      "-1",      "4294967296", "[]",    "[0]",
                                   "[1<<40]", "{{{{",   ".pred",   ".v4",        ".b128", ".f16",
                                   ".extern", ".entry", ".common", "run",        "/*",    "\""};

typedef struct {
  const char *start;
  int length;
} Word;

static Word random_word(const char *text) {
  static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyz0123456789%$_";
  const char *start = text + random_below(&state, (unsigned)strlen(text));
  while (start > text && strchr(LETTERS, *start) && strchr(LETTERS, start[-1])) start--;
  if (start > text && start[-1] == '.') start--;
  return (Word){start, 1 + (strchr(LETTERS, *start) || *start == '.' ? (int)strspn(start + 1, LETTERS) : 0)};
}

// A word gives way to a rare one, or to another of the text that is likely to parse there.
static const char *damage(Arena *arena, const char *text) {
  const Word old = random_word(text);
  Word fresh = {RARE[random_below(&state, sizeof RARE / sizeof *RARE)], -1};
  for (unsigned tries = random_below(&state, 4) ? 20 : 0; tries; tries--)
    if (fresh = random_word(text), fresh.length > 1 && (*fresh.start == '.') == (*old.start == '.')) break;
  return arena_format(arena, "%.*s%.*s%s", (int)(old.start - text), text, fresh.length, fresh.start,
                      old.start + old.length);
}

TEST(Fuzz, NoModuleCrashesOrGivesBadIR) {
  const char *setting = getenv("PTX_FUZZ_RUNS");
  const unsigned long runs = setting ? strtoul(setting, NULL, 10) : 3000;
  char *whole = read_whole("tests/loadable/module.ptx", &(size_t){0});
  for (unsigned long run = 0; run < runs; run++) {
    Arena arena = {0};
    const char *text = whole;
    for (unsigned i = 1 + random_below(&state, 2); i > 0; i--) text = damage(&arena, text);
    LLVMFuzzerTestOneInput((const uint8_t *)text, strlen(text));
    arena_free(&arena);
  }
  free(whole);
  EXPECT_THAT(fuzz_accepted > runs / 50 && fuzz_accepted < runs / 2, "%lu of %lu texts were taken", fuzz_accepted,
              runs);
}
