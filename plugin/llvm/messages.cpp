// Diagnostics and demangling.
#include "plugin/llvm/messages.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace {
const char *const REMARK_NAME = "crosswarp";

template <class Remark> void remark(const Instruction *instruction, const Function *function, const char *message) {
  Remark made =
      instruction ? Remark(REMARK_NAME, REMARK_NAME, instruction) : Remark(REMARK_NAME, REMARK_NAME, function);
  made.insert(message);
  if (made.isEnabled()) function->getContext().diagnose(made);
}
} // namespace

void llvm_report(LLVMContextRef handle, Severity severity, LLVMValueRef where, const char *message) {
  LLVMContext &context = *unwrap(handle);
  const auto *instruction = dyn_cast_or_null<Instruction>(unwrap(where));
  const Function *function = instruction ? instruction->getFunction() : cast_or_null<Function>(unwrap(where));
  if (severity == SEVERITY_REMARK) return remark<OptimizationRemark>(instruction, function, message);
  if (severity == SEVERITY_MISSED) return remark<OptimizationRemarkMissed>(instruction, function, message);
  if (severity == SEVERITY_ANALYSIS) return remark<OptimizationRemarkAnalysis>(instruction, function, message);
  const DiagnosticSeverity level = severity == SEVERITY_ERROR ? DS_Error : DS_Warning;
  const Twine text(message);
  // Clang does not have the source of a module that was loaded.
  if (const DISubprogram *scope = function ? function->getSubprogram() : nullptr;
      scope && function->getParent()->getNamedMetadata(LOADED_MODULE)) {
    const DILocation *place = instruction ? instruction->getDebugLoc().get() : nullptr;
    const bool has_line = place && place->getLine();
    const std::string placed = ((has_line ? place->getFilename() : scope->getFilename()) + "(" +
                                Twine(has_line ? place->getLine() : scope->getLine()) + "): " + text)
                                   .str();
    return llvm_report(handle, severity, nullptr, placed.c_str());
  }
  if (instruction && instruction->hasMetadata("srcloc"))
    context.diagnose(DiagnosticInfoInlineAsm(*instruction, text, level));
  else if (function)
    context.diagnose(
        DiagnosticInfoUnsupported(*function, text, instruction ? instruction->getDebugLoc() : DebugLoc(), level));
  else
    context.diagnose(DiagnosticInfoInlineAsm(0, text, level));
}

char *llvm_demangle(const char *name) { return strdup(demangle(name).c_str()); }

char *llvm_demangle_name_alone(const char *name) {
  ItaniumPartialDemangler demangler;
  char *text = demangler.partialDemangle(name) ? nullptr : demangler.getFunctionName(nullptr, nullptr);
  return text ? text : strdup(name);
}
