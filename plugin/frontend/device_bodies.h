// Keeps a host pass from instantiating the templates that only device code uses.
//
// nvcc's host pass instantiates none of them, so they may name what exists only under __CUDA_ARCH__. The repair makes
// the body of each device function a discarded statement, which is still checked if it is no template.
#pragma once
#include "plugin/frontend/repairs.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::crosswarp {
class DeviceBodies {
public:
  DeviceBodies(Repairs &repairs, DiagnosticsEngine &engine) : repairs(repairs) {
    if (!repairs.has_any(Repair::DISCARD_DEVICE_BODIES)) return;
    // The repair would draw these. The device pass gives those that the source deserves.
    for (const char *group : {"c++17-extensions", "unneeded-internal-declaration", "unneeded-member-function"})
      engine.setSeverityForGroup(diag::Flavor::WarningOrError, group, diag::Severity::Ignored);
  }

  void declare(const FunctionDecl &function) { functions.push_back(&function); }

  void plan() {
    if (!repairs.add(Repair::DISCARD_DEVICE_BODIES)) return;
    // A file that is included twice may give one body to both sides.
    llvm::DenseSet<uint64_t> needed;
    for (const FunctionDecl *function : functions)
      if (const CompoundStmt *body = body_of(*function); body && is_needed(*function))
        needed.insert(repairs.key_of(body->getLBracLoc()));
    for (const FunctionDecl *function : functions) {
      const CompoundStmt *body = body_of(*function);
      if (!body || needed.contains(repairs.key_of(body->getLBracLoc()))) continue;
      repairs.add(Repair::EDIT, body->getLBracLoc(), "{ if constexpr ( false ) @");
      repairs.add(Repair::EDIT, body->getRBracLoc(), "@ }");
    }
  }

private:
  // Not one from a macro, whose braces may stand for other things too.
  static const CompoundStmt *body_of(const FunctionDecl &function) {
    if (!function.doesThisDeclarationHaveABody() || function.isDefaulted()) return nullptr;
    const auto *body = dyn_cast_or_null<CompoundStmt>(function.getBody());
    return body && !body->body_empty() && body->getLBracLoc().isFileID() && body->getRBracLoc().isFileID() ? body
                                                                                                           : nullptr;
  }

  static bool is_needed(const FunctionDecl &function) {
    const bool is_device_code = function.hasAttr<CUDAGlobalAttr>() || function.hasAttr<CUDADeviceAttr>();
    return !is_device_code || function.hasAttr<CUDAHostAttr>() || function.isConstexpr() ||
           isLambdaCallOperator(&function) || function.getDeclaredReturnType()->getContainedDeducedType();
  }

  Repairs &repairs;
  std::vector<const FunctionDecl *> functions;
};
} // namespace clang::crosswarp
