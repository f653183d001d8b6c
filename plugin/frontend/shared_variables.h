// Lets a __shared__ variable have a type with a constructor or a destructor. As in nvcc, neither runs.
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
    if (type->isDependentType()) return;
    const CXXRecordDecl *record = element->getAsCXXRecordDecl();
    if (record->hasTrivialDefaultConstructor())
      return variable.addAttr(LoaderUninitializedAttr::CreateImplicit(context));
    // Outside a function, nvcc too refuses a constructor that the program has written and that does something.
    if (record->hasUserProvidedDefaultConstructor() || variable.isStaticDataMember()) return;
    if (variable.getStorageClass() == SC_Static) variable.getLinkageInternal(); // Clang remembers the answer.
    made_extern.emplace_back(&variable, variable.getStorageClass());
    variable.setStorageClass(SC_Extern);
  }

  // Before the code generator sees them.
  void end_declarations() {
    for (const auto &[variable, storage] : std::exchange(made_extern, {})) variable->setStorageClass(storage);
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
  std::vector<std::pair<VarDecl *, StorageClass>> made_extern;
};
} // namespace clang::crosswarp
