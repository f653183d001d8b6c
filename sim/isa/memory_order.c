// The spellings are those of LLVM's "Syntax of AMDGPU Instruction Modifiers".
#include "sim/isa/memory_order.h"
#include "sim/support/support.h"
#include <stdlib.h>

static U8 decode_temporal_hint(const char *name) {
  static const struct {
    const char *name;
    U8 value;
  } HINTS[] = {{"NT", 1},     {"HT", 2},    {"LU", 3},    {"WB", 3},    {"RT_WB", 3},
               {"BYPASS", 3}, {"NT_RT", 4}, {"RT_NT", 5}, {"NT_HT", 6}, {"NT_WB", 7}},
    ATOMIC_HINTS[] = {{"RETURN", 1}, {"NT", 2}, {"NT_RETURN", 3}, {"CASCADE_RT", 4}, {"CASCADE_NT", 6}};
  if (!starts_with(name, "TH_")) return (U8)strtoul(name, NULL, 0);
  const bool is_atomic = starts_with(name, "TH_ATOMIC_");
  name = strchr(name + strlen("TH_"), '_') + 1;
  const size_t length = strcspn(name, " ");
  for (size_t i = 0; i < (is_atomic ? COUNT(ATOMIC_HINTS) : COUNT(HINTS)); i++) {
    const char *known = (is_atomic ? ATOMIC_HINTS : HINTS)[i].name;
    if (strlen(known) == length && starts_with(name, known)) return (is_atomic ? ATOMIC_HINTS : HINTS)[i].value;
  }
  return 0;
}

CachePolicy decode_cache_policy(const Syntax *syntax) {
  static const char *const BITS[] = {"glc", "slc", "dlc", "scc", "sc0", "sc1", "nt"};
  static const char *const SCOPES[] = {"SCOPE_CU", "SCOPE_SE", "SCOPE_DEV", "SCOPE_SYS"};
  const char *scope = modifier(syntax, "scope"), *hint = modifier(syntax, "th");
  CachePolicy policy = {.temporal_hint = hint ? decode_temporal_hint(hint) : 0};
  for (unsigned i = 0; i < COUNT(BITS); i++) policy.bits |= (modifier(syntax, BITS[i]) != NULL) << i;
  for (unsigned i = 0; scope && i < COUNT(SCOPES); i++)
    if (starts_with(scope, SCOPES[i])) policy.scope = i;
  return policy;
}

void decode_wait_counts(const Syntax *syntax, U8 counts[COUNTER_COUNT]) {
  static const struct {
    const char *name;
    Counter counter;
  } NAMES[] = {{"vmcnt", COUNTER_VM},     {"loadcnt", COUNTER_VM},      {"vscnt", COUNTER_VS}, {"storecnt", COUNTER_VS},
               {"lgkmcnt", COUNTER_LGKM}, {"dscnt", COUNTER_DS},        {"kmcnt", COUNTER_KM}, {"expcnt", COUNTER_EXP},
               {"bvhcnt", COUNTER_BVH},   {"samplecnt", COUNTER_SAMPLE}};
  enum { LARGEST_COUNT = 63 };
  memset(counts, strcmp(syntax->mnemonic, "s_wait_idle") == 0 ? 0 : NOT_AWAITED, COUNTER_COUNT);
  if (!starts_with(syntax->mnemonic, "s_wait")) return;
  for (size_t i = 0; i < COUNT(NAMES); i++) {
    // A counter is either an argument, as in vmcnt(0), or part of the mnemonic, where two share the immediate.
    const char *at = strstr(syntax->text, NAMES[i].name);
    if (!at || (at[-1] != ' ' && at[-1] != '_')) continue;
    at += strlen(NAMES[i].name);
    counts[NAMES[i].counter] =
        (*at == '(' ? strtoul(at + 1, NULL, 10) : syntax->word >> (*at == '_' ? 8 : 0)) & LARGEST_COUNT;
  }
}
