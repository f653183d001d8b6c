// Lets a device template use an operator that is declared after it. nvcc looks operators up where a template is
// instantiated, which for most is the end of the file, and C++ does so only in the namespaces of the operands.
#pragma once
#include "clang/AST/ExprCXX.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"

namespace clang::crosswarp {
class LateOperators {
public:
  void declare(FunctionDecl &function) { functions.push_back(&function); }

  // Clang has not yet instantiated the templates that it could put off.
  void end_file(Sema &sema) {
    for (FunctionDecl *function : functions) {
      if (!function->isTemplated() || !function->doesThisDeclarationHaveABody() || function->isInvalidDecl()) continue;
      if (!function->getBody()) continue; // It will be parsed after all the operators.
      DeclContext *scope = function->getEnclosingNamespaceContext();
      if (is_device_code(sema, *function) && !is_written_for_clang_too(scope))
        widen_in(sema, scope, function->getBody());
    }
    functions.clear();
  }

private:
  using Functions = llvm::SmallSetVector<NamedDecl *, 8>;

  static bool is_device_code(const Sema &sema, const FunctionDecl &function) {
    return function.hasAttr<CUDAGlobalAttr>() ||
           (function.hasAttr<CUDADeviceAttr>() &&
            (sema.getLangOpts().CUDAIsDevice || !function.hasAttr<CUDAHostAttr>()));
  }

  // These have the most templates and operators, so leaving them alone saves time.
  static bool is_written_for_clang_too(const DeclContext *scope) {
    StringRef outermost;
    for (; scope; scope = scope->getParent())
      if (const auto *space = dyn_cast<NamespaceDecl>(scope)) outermost = space->getName();
    return llvm::is_contained({"cub", "cuda", "std", "thrust"}, outermost);
  }

  // Those of the innermost namespace that has any.
  const Functions &visible(Sema &sema, DeclContext *scope, OverloadedOperatorKind kind) {
    const auto [entry, is_new] = found.try_emplace({scope, kind});
    for (; is_new && scope && entry->second.empty(); scope = scope->getParent()) {
      LookupResult lookup(sema, sema.Context.DeclarationNames.getCXXOperatorName(kind), {}, Sema::LookupOperatorName);
      lookup.suppressDiagnostics();
      if (scope->isFileContext() && sema.LookupQualifiedName(lookup, scope))
        entry->second.insert(lookup.begin(), lookup.end());
    }
    return entry->second;
  }

  static UnresolvedSet<16> as_set(const Functions &functions) {
    UnresolvedSet<16> set;
    for (NamedDecl *function : functions) set.addDecl(function);
    return set;
  }

  // Clang keeps the operators that a template could see with each use. A use that could see none is a built-in one so
  // far.
  Expr *widened(Sema &sema, DeclContext *scope, Expr *use) {
    if (auto *call = dyn_cast<CXXOperatorCallExpr>(use)) {
      const auto *callee = dyn_cast<UnresolvedLookupExpr>(call->getCallee());
      if (!callee || llvm::is_contained({OO_Call, OO_Subscript, OO_Arrow, OO_Equal}, call->getOperator())) return use;
      Functions all = visible(sema, scope, call->getOperator());
      all.insert(callee->decls_begin(), callee->decls_end());
      if (all.size() > callee->getNumDecls())
        call->setCallee(sema.CreateUnresolvedLookupExpr(nullptr, {}, callee->getNameInfo(), as_set(all)).get());
    } else if (auto *binary = dyn_cast<BinaryOperator>(use)) {
      const OverloadedOperatorKind kind = BinaryOperator::getOverloadedOperator(binary->getOpcode());
      if (kind == OO_None || kind == OO_Equal || visible(sema, scope, kind).empty()) return use;
      return sema
          .CreateOverloadedBinOp(binary->getOperatorLoc(), binary->getOpcode(), as_set(visible(sema, scope, kind)),
                                 binary->getLHS(), binary->getRHS())
          .get();
    } else if (auto *unary = dyn_cast<UnaryOperator>(use)) {
      const OverloadedOperatorKind kind = UnaryOperator::getOverloadedOperator(unary->getOpcode());
      if (kind == OO_None || kind == OO_Amp || visible(sema, scope, kind).empty()) return use;
      return sema
          .CreateOverloadedUnaryOp(unary->getOperatorLoc(), unary->getOpcode(), as_set(visible(sema, scope, kind)),
                                   unary->getSubExpr())
          .get();
    }
    return use;
  }

  static bool has_dependent_operand(const Expr &use) {
    return llvm::any_of(use.children(), [](const Stmt *part) {
      return isa_and_nonnull<Expr>(part) && cast<Expr>(part)->isTypeDependent();
    });
  }

  // A list, not recursion, since generated code has sums of thousands of terms. Operands come before their operators.
  void widen_in(Sema &sema, DeclContext *scope, Stmt *body) {
    llvm::SmallVector<Stmt **, 64> places = {&body};
    for (size_t i = 0; i < places.size(); i++)
      for (Stmt *&part : (*places[i])->children())
        if (part) places.push_back(&part);
    for (Stmt **place : llvm::reverse(places))
      if (auto *use = dyn_cast<Expr>(*place); use && !use->containsErrors() && has_dependent_operand(*use))
        *place = widened(sema, scope, use);
  }

  std::vector<FunctionDecl *> functions;
  std::map<std::pair<DeclContext *, OverloadedOperatorKind>, Functions> found;
};
} // namespace clang::crosswarp
