// Answers nvcc's traits for lambdas, by completing each instance of the template in headers/crosswarp/lambda_traits.h.
#pragma once
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::crosswarp {
class LambdaTraits {
public:
  static void complete(TagDecl &tag) {
    auto *traits = dyn_cast<ClassTemplateSpecializationDecl>(&tag);
    if (!traits || traits->getName() != "__crosswarp_closure") return;
    const CXXRecordDecl *closure = traits->getTemplateArgs()[0].getAsType()->getAsCXXRecordDecl();
    if (!closure || !closure->isLambda()) return;
    const FunctionDecl &call = *closure->getLambdaCallOperator();
    if (!names<CUDADeviceAttr>(call) || !is_in_host_code(*closure)) return;
    ASTContext &context = tag.getASTContext();
    const QualType bytes = context.getConstantArrayType(context.CharTy, llvm::APInt(8, 2 + names<CUDAHostAttr>(call)),
                                                        nullptr, ArraySizeModifier::Normal, 0);
    auto *spaces = TypedefDecl::Create(context, traits, tag.getLocation(), tag.getLocation(),
                                       &context.Idents.get("spaces"), context.getTrivialTypeSourceInfo(bytes));
    spaces->setAccess(AS_public);
    traits->addDecl(spaces);
  }

private:
  template <class Space> static bool names(const FunctionDecl &function) {
    return function.hasAttr<Space>() && !function.getAttr<Space>()->isImplicit();
  }

  static bool is_in_host_code(const CXXRecordDecl &closure) {
    const auto *around = dyn_cast<FunctionDecl>(closure.getDeclContext());
    if (!around || around->hasAttr<CUDAGlobalAttr>()) return false;
    if (names<CUDADeviceAttr>(*around)) return names<CUDAHostAttr>(*around);
    return !isLambdaCallOperator(around) || is_in_host_code(*cast<CXXMethodDecl>(around)->getParent());
  }
};
} // namespace clang::crosswarp
