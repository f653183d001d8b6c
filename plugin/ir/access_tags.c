// They are tags of type-based alias analysis, since LLVM keeps those when it rewrites an access, and drops them when it
// merges one with another. Each has a root of its own, so it says nothing of aliases.
#include "plugin/ir/access_tags.h"
#include "plugin/ir/builder.h"

static Value tag_of(Unit *unit, const char *kind) {
  LLVMMetadataRef zero = LLVMValueAsMetadata(const_i64(unit, 0));
  LLVMMetadataRef name = LLVMMDStringInContext2(unit->context, kind, strlen(kind));
  LLVMMetadataRef root = LLVMMDNodeInContext2(unit->context, &name, 1);
  LLVMMetadataRef type = LLVMMDNodeInContext2(unit->context, (LLVMMetadataRef[]){name, root, zero}, 3);
  return LLVMMetadataAsValue(unit->context,
                             LLVMMDNodeInContext2(unit->context, (LLVMMetadataRef[]){type, type, zero}, 3));
}

void tag_access(Unit *unit, Value access, const char *kind) {
  LLVMSetMetadata(access, metadata_kind(unit, "tbaa"), tag_of(unit, kind));
}

bool has_access_tag(Unit *unit, Value instruction, const char *kind) {
  const bool is_access = LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction);
  Value found = is_access ? LLVMGetMetadata(instruction, metadata_kind(unit, "tbaa")) : NULL;
  return found && found == tag_of(unit, kind);
}
