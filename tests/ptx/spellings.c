// A row's spellings are numbered in mixed radix, with a digit for each group.
#include "tests/ptx/spellings.h"
#include <assert.h>
#include <string.h>

unsigned random_below(uint64_t *state, unsigned limit) {
  *state = *state * 6364136223846793005 + 1442695040888963407;
  return (unsigned)(*state >> 33) % limit;
}

static unsigned choices(Group group) {
  unsigned count = 1 + group.optional;
  for (size_t i = 0; i < group.length; i++) count += group.words[i] == '|';
  return count;
}

// NULL for the last choice of an optional group.
static const char *choice(Arena *arena, Group group, unsigned index) {
  char *words = arena_string(arena, group.words, group.length), *word = strsep(&words, "|");
  while (index--) word = strsep(&words, "|");
  return word;
}

// A conversion's code depends on both of its types together.
static bool is_crossed(const Form *form, Group group) {
  Arena arena = {0};
  bool crossed = !strncmp(form->syntax, "cvt ", 4) && ptx_type(choice(&arena, group, 0));
  arena_free(&arena);
  return crossed;
}

uint64_t spelling_count(const Form *form) {
  uint64_t count = 1;
  Group group;
  for (const char *syntax = form->syntax; next_group(&syntax, &group);) count *= choices(group);
  return count;
}

unsigned covering_count(const Form *form) {
  unsigned widest = 1, crossed = 1;
  Group group;
  for (const char *syntax = form->syntax; next_group(&syntax, &group);) {
    if (is_crossed(form, group)) crossed *= choices(group);
    if (choices(group) > widest) widest = choices(group);
  }
  return widest > crossed ? widest : crossed;
}

Match *spell(Arena *arena, const Form *form, uint64_t index) {
  const char *text = "";
  Group group;
  for (const char *syntax = form->syntax; next_group(&syntax, &group); index /= choices(group)) {
    const char *word = choice(arena, group, (unsigned)(index % choices(group)));
    if (word) text = arena_format(arena, "%s%s%s", text, *text ? "." : "", word);
  }
  Program program = ptx_parse(arena, arena_format(arena, "%s;", text));
  Match *match = arena_alloc(arena, sizeof *match);
  bool matches = !program.error && match_modifiers(form, &program.statements->instruction, match);
  assert(matches && "a row does not take its own spelling");
  return match;
}

// Each group steps through its words from a start of its own, so that groups of one size don't move together.
Match *spell_covering(Arena *arena, const Form *form, unsigned index) {
  uint64_t number = 0, weight = 1;
  unsigned crossed = 1;
  Group group;
  for (const char *syntax = form->syntax; next_group(&syntax, &group); weight *= choices(group)) {
    unsigned count = choices(group);
    uint64_t lap = index / count * 977 + weight;
    number += weight * ((is_crossed(form, group) ? index / crossed : index + random_below(&lap, count)) % count);
    if (is_crossed(form, group)) crossed *= count;
  }
  return spell(arena, form, number);
}

const char *random_selector(Arena *arena, const Selectors *selectors, uint64_t *random) {
  if (!selectors || (!selectors->required && !random_below(random, 3))) return NULL;
  if (selectors->words) {
    Group group = {selectors->words, strlen(selectors->words), false};
    return choice(arena, group, random_below(random, choices(group)));
  }
  char *text = arena_alloc(arena, selectors->count + 2);
  text[0] = selectors->letter;
  for (unsigned i = 1; i <= selectors->count; i++)
    text[i] = (char)('0' + random_below(random, (unsigned)(selectors->top - '0' + 1)));
  return text;
}

bool needs_own_test(const Form *form) {
  static const char OPCODES[] = "bar|barrier|mbarrier|cp|cvta|isspacep|bra|brx|exit|ret|trap|brkpt|tex|tld4|suld|sust|"
                                "nanosleep|alloca|stacksave|stackrestore|mma|wmma|ldmatrix|movmatrix";
  char opcode[32] = "";
  return find_word(OPCODES, strlen(OPCODES), memcpy(opcode, form->syntax, strcspn(form->syntax, " "))) >= 0;
}
