// The table as a whole: every row can be reached, and each that the model can't judge is in a hand-written test.
#include "tests/ptx/spellings.h"
#include "tests/support/test.h"
#include <stdio.h>
#include <string.h>

static const char *const OWN_TESTS[] = {"tests/ptx/barriers.cu", "tests/ptx/language.cu", "tests/ptx/machine.cu",
                                        "tests/ptx/textures.cu", "tests/ptx/trap.cu"};

static bool is_used_in(const char *path, const Form *form) {
  FILE *file = fopen(path, "r");
  if (!EXPECT_THAT(file, "can't read %s", path)) return false;
  Arena arena = {0};
  Match match;
  bool found = false;
  char line[256];
  while (!found && fgets(line, sizeof line, file)) {
    char *rest = strchr(line, '"');
    for (const char *word; !found && (word = strsep(&rest, "\" ;"));) {
      Program program = ptx_parse(&arena, arena_format(&arena, "%s;", word));
      found = program.count == 1 && program.statements->instruction.opcode &&
              match_modifiers(form, &program.statements->instruction, &match);
    }
  }
  arena_free(&arena);
  (void)fclose(file);
  return found;
}

TEST(Table, RowsThatTheModelSkipsHaveTheirOwnTest) {
  for (const Family *const *family = PTX_FAMILIES; *family; family++)
    for (const Form *form = (*family)->forms; form < (*family)->forms + (*family)->count; form++) {
      bool is_tested = !needs_own_test(form) || strcmp((*family)->title, "Matrices") == 0; // Those are in tests/matrix.
      for (size_t i = 0; i < sizeof OWN_TESTS / sizeof *OWN_TESTS && !is_tested; i++)
        is_tested = is_used_in(OWN_TESTS[i], form);
      EXPECT_THAT(is_tested, "no test uses '%s'", form->syntax);
    }
}

// A modifier that no row has must never be dropped.
TEST(Table, AnExtraModifierIsRefused) {
  for (const Family *const *family = PTX_FAMILIES; *family; family++)
    for (const Form *form = (*family)->forms; form < (*family)->forms + (*family)->count; form++) {
      Arena arena = {0};
      const Instruction *good = spell(&arena, form, 0)->instruction;
      EXPECT_THAT(!explain_modifiers(&arena, good), "'%s' is refused", good->spelling);
      Program bad = ptx_parse(&arena, arena_format(&arena, "%s.sideways;", good->spelling));
      EXPECT_THAT(explain_modifiers(&arena, &bad.statements->instruction), "'%s.sideways' is taken", good->spelling);
      arena_free(&arena);
    }
}
