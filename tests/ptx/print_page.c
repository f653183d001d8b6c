// Prints docs/ptx-instructions.md from the plugin's tables.
#include "plugin/ptx/families.h"
#include "plugin/ptx/operation/special_registers.h"
#include <stdio.h>

static const char NOTATION[] =
    "# PTX instructions\n\n"
    "Every form that crosswarp translates. [ptx.md](ptx.md) describes the language around them. `./dev docs` writes "
    "this\n"
    "page from the tables in `plugin/ptx/`.\n\n"
    "A form is an opcode and groups of modifiers: `add [rn|rz] f32` stands for `add.f32`, `add.rn.f32` and "
    "`add.rz.f32`.\n"
    "One word of each group is needed, unless the group is in brackets. Only the types must come in order.\n\n"
    "| Operand | Meaning |\n|---|---|\n"
    "| `T`, `U`, `V` | the first, second and third type among the modifiers |\n"
    "| `W` | the type twice as wide as `T` |\n"
    "| `optional`, `constant` | may be left out; must be a constant |\n"
    "| `wider` | the register may be wider than the type |\n"
    "| `vector` | `{a, b}` with `.v2`, and so on |\n"
    "| `packable` | may be `{a, b}` or `{a, b, c, d}`, which make up the type |\n"
    "| `+pred` | may be followed by `\\|p` |\n"
    "| `or-pred` | may be a predicate instead |\n"
    "| `discardable`, `negatable` | may be `_`; may be `-a` |\n"
    "| `address` | `[a]` or `[a+4]` |\n"
    "| `object, coordinates` | `[a, {x, y}]`, where `a` is a texture or surface object |\n"
    "| `fragment-a` and so on | the registers of a [matrix](matrix.md): `m` is one that is loaded or stored |\n"
    "| `policy` | a 64-bit cache policy, with `.L2::cache_hint` only |\n"
    "| `label`, `targets` | a label; the label of a `.branchtargets` list |\n"
    "| `.part`, `.field` | may have, or must have, one of `.b0` to `.b3`, `.h0` and `.h1` |\n"
    "| `.pick2`, `.pick4`, `.mask2`, `.mask4` | may select as `.h21` or `.b7531`; may mask as `.h1` or `.b310` |\n";

static void print_code(const char *text) {
  printf("| %s", *text ? "`" : "");
  for (const char *c = text; *c; c++) printf("%s%c", *c == '|' ? "\\" : "", *c);
  printf("%s", *text ? "` " : "");
}

int main(void) {
  printf("%s", NOTATION);
  for (const Family *const *family = PTX_FAMILIES; *family; family++) {
    printf("\n## %s\n\n| Form | Result | Sources |\n|---|---|---|\n", (*family)->title);
    for (const Form *form = (*family)->forms; form < (*family)->forms + (*family)->count; form++) {
      print_code(form->syntax);
      print_code(form->result);
      print_code(form->sources);
      puts("|");
    }
  }
  puts("\n## Special registers\n\n| Register | Type | Value |\n|---|---|---|");
  for (const SpecialRegister *row = PTX_SPECIAL_REGISTERS; row->name; row++)
    if (row->read) printf("| `%s` | `%s` | %s |\n", row->name, row->type, row->meaning);
  puts("\n## Refused\n\nA modifier here is refused only in forms that are not listed above.\n\n| Words | The error "
       "says |\n|---|---|");
  for (const Unsupported *row = PTX_UNSUPPORTED; row->words; row++) {
    print_code(row->words);
    printf("| %s |\n", row->reason);
  }
  for (const SpecialRegister *row = PTX_SPECIAL_REGISTERS; row->name; row++)
    if (!row->read) printf("| `%s*` | %s |\n", row->name, row->meaning);
  return 0;
}
