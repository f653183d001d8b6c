// Gives a shift by a constant past the width, such as `(1u << BITS) - 1` for 32 bits, the result that it has in nvcc.
// plugin/lower/lower_arithmetic.c comes too late for those that clang folds by itself.
#pragma once
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

namespace clang::crosswarp {
class ConstantShifts {
public:
  void clamp_in(VarDecl &variable) {
    if (variable.hasInit()) clamp_in(variable.getASTContext(), variable.getInit());
    // Clang may have worked the value out already, and kept it.
    if (EvaluatedStmt *evaluated = any_clamped ? variable.getEvaluatedStmt() : nullptr) evaluated->WasEvaluated = false;
  }

  // A sum of thousands of terms is as deep, so this does not recurse.
  void clamp_in(ASTContext &context, Stmt *body) {
    for (SmallVector<Stmt *, 32> left = {body}; !left.empty();) {
      Stmt *statement = left.pop_back_val();
      if (auto *declarations = dyn_cast_or_null<DeclStmt>(statement)) {
        for (Decl *declaration : declarations->decls())
          if (auto *variable = dyn_cast<VarDecl>(declaration)) clamp_in(*variable);
      } else if (statement) {
        if (auto *operation = dyn_cast<BinaryOperator>(statement); operation && operation->isShiftOp())
          clamp(context, *operation);
        const size_t first = left.size();
        llvm::append_range(left, statement->children());
        std::reverse(left.begin() + first, left.end());
      }
    }
  }

private:
  void clamp(ASTContext &context, BinaryOperator &shift) {
    const QualType type = shift.getType();
    Expr::EvalResult count;
    if (shift.isInstantiationDependent() || !type->isIntegerType() || !shift.getRHS()->EvaluateAsInt(count, context))
      return;
    const unsigned width = context.getIntWidth(type);
    if (count.Val.getInt().extOrTrunc(32).getZExtValue() < width) return;
    const bool keeps_sign = shift.getOpcode() == BO_Shr && type->isSignedIntegerType();
    if (!keeps_sign) shift.setOpcode(BO_And);
    shift.setRHS(
        IntegerLiteral::Create(context, llvm::APInt(width, keeps_sign ? width - 1 : 0), type, shift.getExprLoc()));
    any_clamped = true;
  }

  bool any_clamped = false;
};
} // namespace clang::crosswarp
