// Opens and closes a unit.
#include "plugin/ir/unit.h"

void unit_open(Unit *unit, LLVMModuleRef module) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  *unit = (Unit){.module = module,
                 .context = context,
                 .builder = LLVMCreateBuilderInContext(context),
                 .void_type = LLVMVoidTypeInContext(context),
                 .i1 = LLVMInt1TypeInContext(context),
                 .i8 = LLVMInt8TypeInContext(context),
                 .i16 = LLVMInt16TypeInContext(context),
                 .i32 = LLVMInt32TypeInContext(context),
                 .i64 = LLVMInt64TypeInContext(context),
                 .f16 = LLVMHalfTypeInContext(context),
                 .f32 = LLVMFloatTypeInContext(context),
                 .f64 = LLVMDoubleTypeInContext(context)};
}

void unit_close(Unit *unit) {
  LLVMDisposeBuilder(unit->builder);
  arena_free(&unit->arena);
}

bool is_for_device(const Unit *unit) { return starts_with(LLVMGetTarget(unit->module), "amdgcn"); }
