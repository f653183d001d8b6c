// The mark is a tag of type-based alias analysis, since LLVM keeps those when it rewrites a load, and drops them when
// it merges one with another. Its root is its own, so it says nothing of other accesses.
#include "plugin/ir/read_only.h"
#include "plugin/ir/builder.h"

static LLVMMetadataRef text(Unit *unit, const char *words) {
  return LLVMMDStringInContext2(unit->context, words, strlen(words));
}

static Value tag(Unit *unit) {
  LLVMMetadataRef zero = LLVMValueAsMetadata(const_i64(unit, 0));
  LLVMMetadataRef root = LLVMMDNodeInContext2(unit->context, (LLVMMetadataRef[]){text(unit, "crosswarp")}, 1);
  LLVMMetadataRef type =
      LLVMMDNodeInContext2(unit->context, (LLVMMetadataRef[]){text(unit, "read-only"), root, zero}, 3);
  return LLVMMetadataAsValue(unit->context,
                             LLVMMDNodeInContext2(unit->context, (LLVMMetadataRef[]){type, type, zero}, 3));
}

void mark_read_only(Unit *unit, Value load) { LLVMSetMetadata(load, metadata_kind(unit, "tbaa"), tag(unit)); }

bool is_marked_read_only(Unit *unit, Value load) {
  Value found = LLVMIsALoadInst(load) ? LLVMGetMetadata(load, metadata_kind(unit, "tbaa")) : NULL;
  return found && found == tag(unit);
}
