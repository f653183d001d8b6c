// Names kernels and device variables alike in the host's compilation and the device's.
//
// A mangled name counts the lambdas, the unnamed types and the local namesakes that come before its own, and code under
// #ifdef __CUDA_ARCH__ shifts that count on one side. The host would then launch another kernel, or none. So such a
// name is mangled again, with source lines in place of the counts, and plugin/lower/name_symbols.c puts it to use.
#pragma once
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang::crosswarp {
// The counted declarations that a mangled name holds.
class CountedParts {
public:
  explicit CountedParts(NamedDecl &symbol) { visit(&symbol); }
  llvm::SmallSetVector<NamedDecl *, 4> found;

private:
  static bool is_counted(const Decl &declaration) {
    const auto *tag = dyn_cast<TagDecl>(&declaration);
    if (tag && !tag->hasNameForLinkage()) return true;
    return (tag || isa<VarDecl>(declaration)) && declaration.getDeclContext()->isFunctionOrMethod();
  }

  void visit(Decl *declaration) {
    if (!declaration || isa<TranslationUnitDecl, NamespaceDecl>(declaration) || !seen.insert(declaration).second)
      return;
    if (is_counted(*declaration)) found.insert(cast<NamedDecl>(declaration));
    if (auto *record = dyn_cast<ClassTemplateSpecializationDecl>(declaration))
      visit(record->getTemplateArgs().asArray());
    if (auto *variable = dyn_cast<VarTemplateSpecializationDecl>(declaration))
      visit(variable->getTemplateArgs().asArray());
    if (auto *record = dyn_cast<CXXRecordDecl>(declaration); record && record->isLambda()) {
      visit(record->getLambdaTypeInfo()->getType());
      visit(record->getLambdaContextDecl());
    }
    if (auto *function = dyn_cast<FunctionDecl>(declaration)) {
      if (const TemplateArgumentList *arguments = function->getTemplateSpecializationArgs())
        visit(arguments->asArray());
      for (const ParmVarDecl *parameter : function->parameters()) visit(parameter->getType());
    }
    visit(cast<Decl>(declaration->getDeclContext()));
  }

  void visit(ArrayRef<TemplateArgument> arguments) {
    for (const TemplateArgument &argument : arguments) {
      if (argument.getKind() == TemplateArgument::Pack) visit(argument.pack_elements());
      if (argument.getKind() == TemplateArgument::Declaration) visit(argument.getAsDecl());
      if (argument.getKind() == TemplateArgument::Template) visit(argument.getAsTemplate().getAsTemplateDecl());
      visit(argument.getKind() == TemplateArgument::Type ? argument.getAsType()
                                                         : argument.getNonTypeTemplateArgumentType());
    }
  }

  void visit(QualType type) {
    if (type.isNull()) return;
    visit(type->getAsTagDecl());
    visit(type->getPointeeType());
    if (const ArrayType *array = type->getAsArrayTypeUnsafe()) visit(array->getElementType());
    if (const auto *member = type->getAs<MemberPointerType>()) visit(member->getMostRecentCXXRecordDecl());
    if (const auto *function = type->getAs<FunctionProtoType>()) {
      visit(function->getReturnType());
      for (QualType parameter : function->param_types()) visit(parameter);
    }
  }

  llvm::SmallPtrSet<const Decl *, 16> seen;
};

class StableNames {
public:
  // Sees a definition before the code generator does.
  void name(NamedDecl &symbol) {
    const CountedParts parts(symbol);
    if (parts.found.empty() || symbol.hasAttr<AsmLabelAttr>() || !named.insert(&symbol).second) return;
    ASTContext &context = symbol.getASTContext();
    const std::unique_ptr<MangleContext> mangler(
        context.createMangleContext(context.getLangOpts().CUDAIsDevice ? nullptr : context.getAuxTargetInfo()));
    if (!mangler->shouldMangleDeclName(&symbol)) return;

    SmallVector<std::function<void()>, 4> undo;
    for (NamedDecl *part : parts.found) undo.push_back(number_by_place(*part));
    std::string text = "crosswarp.symbol=";
    llvm::raw_string_ostream stream(text);
    auto *kernel = dyn_cast<FunctionDecl>(&symbol);
    mangler->mangleName(kernel ? GlobalDecl(kernel, KernelReferenceKind::Kernel) : GlobalDecl(&symbol), stream);
    for (const auto &step : undo) step();
    symbol.addAttr(AnnotateAttr::CreateImplicit(context, text, nullptr, 0));
  }

private:
  enum : uint16_t { MOST_ON_A_LINE = 1000 };

  static bool is_lambda(const Decl &declaration) {
    return isa<CXXRecordDecl>(declaration) && cast<CXXRecordDecl>(declaration).isLambda();
  }

  // The line, and the order among its like on that line. A macro's arguments stand where they were written.
  unsigned place_of(NamedDecl &part) {
    if (auto known = places.find(&part); known != places.end()) return known->second;
    const SourceManager &sources = part.getASTContext().getSourceManager();
    SmallVector<DeclContext *> openings;
    part.getLexicalDeclContext()->getPrimaryContext()->collectAllContexts(openings);
    std::map<std::tuple<unsigned, bool, const void *>, unsigned> before;
    for (const DeclContext *opening : openings)
      for (const Decl *other : opening->decls()) {
        if (!isa<TagDecl, VarDecl>(other) || other->getLocation().isInvalid()) continue;
        unsigned line = sources.getPresumedLineNumber(sources.getFileLoc(other->getLocation()));
        places[other] =
            line * MOST_ON_A_LINE + before[{line, is_lambda(*other), cast<NamedDecl>(other)->getIdentifier()}]++;
      }
    return places.lookup(&part);
  }

  // Returns the way back.
  std::function<void()> number_by_place(NamedDecl &part) {
    ASTContext &context = part.getASTContext();
    if (is_lambda(part)) {
      auto &lambda = cast<CXXRecordDecl>(part);
      const CXXRecordDecl::LambdaNumbering old = lambda.getLambdaNumbering();
      CXXRecordDecl::LambdaNumbering stable = old;
      stable.ManglingNumber = place_of(part) + 2; // Which is mangled as the place.
      lambda.setLambdaNumbering(stable);
      return [&lambda, old] { lambda.setLambdaNumbering(old); };
    }
    const DeclarationName name = part.getDeclName();
    const unsigned number = context.getManglingNumber(&part, true);
    part.setDeclName(&context.Idents.get(name.getAsString() + "$" + std::to_string(place_of(part))));
    context.setManglingNumber(&part, 1);
    return [&part, &context, name, number] {
      part.setDeclName(name);
      context.setManglingNumber(&part, number);
    };
  }

  llvm::DenseMap<const Decl *, unsigned> places;
  llvm::DenseSet<const Decl *> named;
};
} // namespace clang::crosswarp
