// Lets a __shared__ variable of a function have a type with a constructor or a destructor. As in nvcc, neither runs.
//
// Clang builds a call of the constructor and then refuses it. Each kind of variable has a state in which it builds
// none.
#pragma once
#include "clang/AST/Attr.h"
#include "clang/Sema/Sema.h"

namespace clang::crosswarp {
class SharedVariables {
public:
  // Sees a variable once its attributes are known, and before clang initialises it.
  void declare(Sema &sema, VarDecl &variable) {
    if (!variable.hasAttr<CUDASharedAttr>() || variable.hasExternalStorage() || isa<ParmVarDecl>(variable)) return;
    ASTContext &context = sema.getASTContext();
    QualType type = variable.getType(), element = context.getBaseElementType(type);
    if (type->isIncompleteArrayType() || type->isUndeducedType()) return;
    if (!element->isDependentType() && !has_special_members(sema, variable, element)) return;

    if (variable.isLocalVarDecl()) return leave_local_uninitialised(context, variable, element);
    // Outside a function, nvcc too refuses a constructor that does something.
    if (type->isDependentType() || !element->getAsCXXRecordDecl()->hasTrivialDefaultConstructor()) return;
    variable.addAttr(LoaderUninitializedAttr::CreateImplicit(context));
    variable.addAttr(NoDestroyAttr::CreateImplicit(context));
  }

  void end_file(Sema &sema) const {
    sema.UndefinedButUsed.remove_if([this](const auto &use) { return demoted.contains(use.first); });
  }

private:
  static bool has_special_members(Sema &sema, const VarDecl &variable, QualType element) {
    if (!element->isRecordType() || !sema.isCompleteType(variable.getLocation(), element)) return false;
    const CXXRecordDecl *record = element->getAsCXXRecordDecl();
    return !record->hasTrivialDefaultConstructor() || !record->hasTrivialDestructor();
  }

  void leave_local_uninitialised(ASTContext &context, VarDecl &variable, QualType element) {
    // A local variable gets its storage even as a mere declaration.
    variable.demoteThisDefinitionToDeclaration();
    demoted.insert(&variable);
    if (!variable.getDeclContext()->isDependentContext()) return;
    // An instance inherits this mark, which stands for "initialised later", and not the demotion.
    variable.setObjCForDecl(true);
    // With no initialiser, only this would make the instance complete its type.
    SourceLocation location = variable.getLocation();
    auto *alignment = new (context)
        UnaryExprOrTypeTraitExpr(UETT_PreferredAlignOf, context.getTrivialTypeSourceInfo(element, location),
                                 context.getSizeType(), location, location);
    variable.addAttr(AlignedAttr::CreateImplicit(context, true, alignment, location));
  }

  llvm::DenseSet<const NamedDecl *> demoted;
};
} // namespace clang::crosswarp
