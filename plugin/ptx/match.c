// Matches instructions against the table. As with NVIDIA's assembler, only types must come in order.
#include "plugin/ptx/match.h"
#include "plugin/ir/text.h"
#include "plugin/ptx/families.h"
#include "plugin/ptx/instructions/matrices.h"
#include <assert.h>
#include <stdlib.h>
#include <string.h>

static const Selectors SELECTORS[] = {
    {".part", .words = "b0|b1|b2|b3|h0|h1"},
    {".field", .words = "b0|b1|b2|b3|h0|h1", .required = true},
    {".mask2", .words = "h0|h1|h10"},
    {".mask4", .words = "b0|b1|b10|b2|b20|b21|b210|b3|b30|b31|b310|b32|b320|b321|b3210"},
    {".pick2", .letter = 'h', .top = '3', .count = 2},
    {".pick4", .letter = 'b', .top = '7', .count = 4},
};

bool next_group(const char **syntax, Group *group) {
  const char *start = *syntax + strspn(*syntax, " ");
  size_t length = strcspn(start, " ");
  bool optional = *start == '[';
  *group = (Group){start + optional, length - (optional ? 2 : 0), optional};
  *syntax = start + length;
  return length != 0;
}

static bool group_has(Group group, const char *word) { return find_word(group.words, group.length, word) >= 0; }

static bool selector_is_allowed(const Selectors *selectors, const char *selector) {
  if (selectors->words) return find_word(selectors->words, strlen(selectors->words), selector) >= 0;
  if (selector[0] != selectors->letter || strlen(selector) != 1 + selectors->count) return false;
  for (const char *digit = selector + 1; *digit; digit++)
    if (*digit < '0' || *digit > selectors->top) return false;
  return true;
}

// How well a row fits.
typedef struct {
  uint32_t placed; // a bit for each modifier that found a group
  unsigned misses; // modifiers left over, and required groups left empty
} Fit;

static bool fit_form(const Form *form, const Instruction *instruction, Fit *fit) {
  const char *syntax = form->syntax;
  Group group;
  if (!next_group(&syntax, &group) || !group_has(group, instruction->opcode)) return false;
  *fit = (Fit){.misses = instruction->modifier_count};
  for (unsigned next_type = 0; next_group(&syntax, &group);) {
    unsigned i = 0;
    for (; i < instruction->modifier_count; i++) {
      const char *modifier = instruction->modifiers[i];
      if (!(fit->placed >> i & 1) && group_has(group, modifier) && (i >= next_type || !ptx_type(modifier))) break;
    }
    if (i == instruction->modifier_count) {
      fit->misses += !group.optional;
      continue;
    }
    fit->placed |= 1U << i;
    fit->misses--;
    if (ptx_type(instruction->modifiers[i])) next_type = i + 1;
  }
  return true;
}

static const char *state_space(const Instruction *instruction) {
  static const char *const SPACES[] = {NULL, "global", "const", "local", "shared", "shared"};
  return SPACES[1 + which_modifier(instruction, "global|const|local|shared|shared::cta")];
}

static bool apply_flag(Slot *slot, Group word) {
  bool *flags[] = {&slot->optional,  &slot->constant,    &slot->wider,         &slot->packable,
                   &slot->negatable, &slot->discardable, &slot->has_predicate, &slot->or_predicate};
  static const char *const NAMES[] = {"optional",  "constant",    "wider", "packable",
                                      "negatable", "discardable", "+pred", "or-pred"};
  for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++)
    if (group_has(word, NAMES[i])) return *flags[i] = true;
  for (size_t i = 0; i < sizeof SELECTORS / sizeof *SELECTORS; i++)
    if (group_has(word, SELECTORS[i].name)) return (slot->selectors = &SELECTORS[i]) != NULL;
  return false;
}

static void apply_word(const Match *match, Slot *slot, const char *word) {
  const Instruction *instruction = match->instruction;
  if (!strcmp(word, "address")) {
    slot->kind = SLOT_ADDRESS;
    if (!slot->space) slot->space = state_space(instruction);
  } else if (!strcmp(word, "shared") || !strcmp(word, "global")) {
    slot->space = word[0] == 's' ? "shared" : "global";
  } else if (!strcmp(word, "label") || !strcmp(word, "targets")) {
    slot->kind = word[0] == 'l' ? SLOT_LABEL : SLOT_TARGETS;
  } else if (!strcmp(word, "object") || !strcmp(word, "coordinates")) {
    slot->kind = word[0] == 'o' ? SLOT_OBJECT : SLOT_COORDINATES;
    slot->type = ptx_type(word[0] == 'o' ? "b64" : "b32");
  } else if (!strcmp(word, "policy")) {
    slot->kind = has_modifier(instruction, "L2::cache_hint") ? SLOT_VALUE : SLOT_NONE;
    slot->type = ptx_type("b64");
  } else if (!strcmp(word, "vector")) {
    slot->lanes = 1U << (1 + which_modifier(instruction, "v2|v4|v8"));
  } else if (starts_with(word, "fragment-")) {
    describe_fragment(instruction, word[strlen("fragment-")], slot);
  } else if (word[0] == 'x') {
    slot->lanes = (unsigned)strtoul(word + 1, NULL, 10);
  } else {
    slot->kind = SLOT_VALUE;
    if (word[1])
      slot->type = ptx_type(word);
    else
      slot->type = word[0] == 'W' ? ptx_wide_type(match->types[0]) : match->types[word[0] - 'T'];
    assert(slot->type && "a row names a type that it does not have");
  }
}

// Reads one operand's words, up to a comma.
static Slot read_slot(const Match *match, const char **description) {
  Slot slot = {.lanes = 1};
  Group group;
  for (bool last = false; !last && next_group(description, &group);) {
    char word[16] = "";
    last = group.words[group.length - 1] == ',';
    group.length -= last;
    assert(group.length < sizeof word);
    if (!apply_flag(&slot, group)) apply_word(match, &slot, memcpy(word, group.words, group.length));
  }
  return slot;
}

bool match_modifiers(const Form *form, const Instruction *instruction, Match *match) {
  Fit fit;
  if (!fit_form(form, instruction, &fit) || fit.misses) return false;
  *match = (Match){.instruction = instruction, .form = form};
  for (unsigned i = 0, count = 0; i < instruction->modifier_count && count < MAX_TYPES; i++)
    if ((match->types[count] = ptx_type(instruction->modifiers[i]))) count++;
  const char *result = form->result, *sources = form->sources;
  match->result = read_slot(match, &result);
  for (unsigned i = 0; i < MAX_SOURCES; i++) match->sources[i] = read_slot(match, &sources);
  return true;
}

// Video instructions read selectors and signs from the operand itself, so these are checked before anything is built.
static const char *check_selector(Arena *arena, const Slot *slot) {
  const Operand *operand = slot->operand;
  if (!operand) return NULL;
  if (operand->count) return "each operand must be a single register or a constant";
  if (operand->selector && (!slot->selectors || !selector_is_allowed(slot->selectors, operand->selector)))
    return arena_format(arena, "%s can't have the selector '.%s' here", operand->name, operand->selector);
  bool lacks_selector = !operand->selector && slot->selectors && slot->selectors->required;
  return lacks_selector ? "the result needs a selector such as .b0, or else the last operand is one too many" : NULL;
}

static const char *check_selectors(Arena *arena, const Match *match) {
  if (!match->sources[0].selectors) return NULL;
  const char *problem = check_selector(arena, &match->result);
  for (unsigned i = 0; i < MAX_SOURCES && !problem; i++) problem = check_selector(arena, &match->sources[i]);
  return problem;
}

static const char *assign_operands(Arena *arena, Match *match) {
  const Instruction *instruction = match->instruction;
  unsigned least = match->result.kind != SLOT_NONE, most = least, next = 0;
  for (const Slot *slot = match->sources; slot < match->sources + MAX_SOURCES; slot++) {
    most += slot->kind != SLOT_NONE;
    least += slot->kind != SLOT_NONE && !slot->optional;
  }
  unsigned count = instruction->operand_count;
  if (count < least || count > most)
    return arena_format(arena, "it takes %s%u operands, not %u",
                        least == most   ? ""
                        : count < least ? "at least "
                                        : "at most ",
                        count < least ? least : most, count);
  if (match->result.kind != SLOT_NONE) match->result.operand = &instruction->operands[next++];
  unsigned spare = count - least;
  for (Slot *slot = match->sources; slot < match->sources + MAX_SOURCES; slot++) {
    if (slot->kind == SLOT_NONE || (slot->optional && !spare)) continue;
    spare -= slot->optional;
    slot->operand = &instruction->operands[next++];
  }
  return NULL;
}

static const char *why_unsupported(Arena *arena, const Instruction *instruction) {
  for (const Unsupported *unsupported = PTX_UNSUPPORTED; unsupported->words; unsupported++) {
    size_t length = strlen(unsupported->words);
    if (find_word(unsupported->words, length, instruction->opcode) >= 0) return unsupported->reason;
    for (unsigned i = 0; i < instruction->modifier_count; i++)
      if (find_word(unsupported->words, length, arena_format(arena, ".%s", instruction->modifiers[i])) >= 0)
        return unsupported->reason;
  }
  return NULL;
}

const char *explain_modifiers(Arena *arena, const Instruction *instruction) {
  const Form *nearest = NULL;
  Fit best = {0}, fit;
  uint32_t known = 0;
  for (const Family *const *family = PTX_FAMILIES; *family; family++)
    for (const Form *form = (*family)->forms; form < (*family)->forms + (*family)->count; form++) {
      if (!fit_form(form, instruction, &fit)) continue;
      if (!fit.misses) return NULL;
      known |= fit.placed;
      if (nearest && fit.misses >= best.misses) continue;
      nearest = form;
      best = fit;
    }
  const char *unsupported = why_unsupported(arena, instruction);
  if (unsupported) return unsupported;
  if (!nearest) return arena_format(arena, "there is no instruction named '%s'", instruction->opcode);
  for (unsigned i = 0; i < instruction->modifier_count; i++)
    if (!(known >> i & 1))
      return arena_format(arena, "'.%s' is not a modifier that %s takes here; the nearest form is '%s'",
                          instruction->modifiers[i], instruction->opcode, nearest->syntax);
  return arena_format(arena, "no form has this set of modifiers; the nearest is '%s'", nearest->syntax);
}

const char *match_instruction(Arena *arena, const Instruction *instruction, Match *match) {
  const char *problem = NULL;
  for (const Family *const *family = PTX_FAMILIES; *family; family++)
    for (const Form *form = (*family)->forms; form < (*family)->forms + (*family)->count; form++) {
      if (!match_modifiers(form, instruction, match)) continue;
      const char *wrong_count = assign_operands(arena, match);
      if (!wrong_count) return check_selectors(arena, match);
      if (!problem) problem = wrong_count;
    }
  return problem ? problem : explain_modifiers(arena, instruction);
}
