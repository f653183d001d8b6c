// Makes the declarations of a function agree on its execution spaces.
//
// To nvcc, declarations that differ only in __host__ and __device__ name one function. To clang they are overloads.
#pragma once
#include "plugin/frontend/clang_versions.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"

namespace clang::crosswarp {
class ExecutionSpaces {
public:
  enum : uint8_t { HOST = 1, DEVICE = 2 };

  // Sees a function once its attributes are known, and before clang compares it with earlier declarations.
  void declare(Sema &sema, FunctionDecl &function) {
    if (function.hasAttr<CUDAGlobalAttr>() || !function.getDeclName() || isLambdaCallOperator(&function)) return;
    FunctionTemplateDecl *described = function.getDescribedFunctionTemplate();
    if (!described && is_explicit_specialisation(function)) return specialise(function);

    SmallVector<FunctionDecl *, 2> earlier = find_same_signature(sema, function);
    if (earlier.size() == 1) reconcile(function, *earlier[0]);
    // nvcc ignores the spaces of such a function.
    if (earlier.empty() && function.isDefaulted() && written(function)) {
      widened[&function] = written(function);
      set(function, HOST | DEVICE);
    }
    // nvcc's host compiler never sees this body, whose only return may be under #ifdef __CUDA_ARCH__.
    if (!sema.getLangOpts().CUDAIsDevice && written(function) == DEVICE) function.setHasImplicitReturnZero(true);
    if (described) templates[function.getIdentifier()].push_back(&function);
  }

  // Lets the templates of a name (null for operators) match an explicit instantiation or specialisation that repeats
  // only some of their spaces. Clang leaves implicit attributes out of that comparison, and obeys them elsewhere.
  void match_templates(const IdentifierInfo *name, unsigned repeated) {
    auto found = templates.find(name);
    if (found == templates.end()) return;
    bool has_host_only = llvm::any_of(found->second, [](FunctionDecl *f) { return !f->hasAttr<CUDADeviceAttr>(); });
    for (FunctionDecl *pattern : found->second) {
      if (has_host_only && !pattern->hasAttr<CUDAHostAttr>()) continue; // It may overload one for the host.
      show(*pattern, repeated);
      for (FunctionDecl *instance : pattern->getDescribedFunctionTemplate()->specializations())
        show(*instance, repeated);
    }
  }

  static void add(FunctionDecl &function, unsigned spaces) { set(function, written(function) | spaces); }

  // The overloads that differ only in that the first is the host's and the second the device's.
  ArrayRef<std::pair<FunctionDecl *, FunctionDecl *>> twins() const { return one_for_each_side; }

private:
  static unsigned written(const FunctionDecl &function) {
    return (function.hasAttr<CUDAHostAttr>() ? HOST : 0) | (function.hasAttr<CUDADeviceAttr>() ? DEVICE : 0);
  }

  static unsigned effective(const FunctionDecl &function) {
    if (written(function)) return written(function);
    return function.isConstexpr() && !function.isVariadic() ? HOST | DEVICE : HOST;
  }

  template <class Space> static void set_one(FunctionDecl &function, bool wanted) {
    if (!wanted)
      function.dropAttr<Space>();
    else if (!function.hasAttr<Space>())
      function.addAttr(Space::Create(function.getASTContext(), function.getLocation()));
  }

  static void set(FunctionDecl &function, unsigned spaces) {
    for (FunctionDecl *declaration : function.redecls()) {
      set_one<CUDAHostAttr>(*declaration, spaces & HOST);
      set_one<CUDADeviceAttr>(*declaration, spaces & DEVICE);
    }
  }

  static void show(FunctionDecl &function, unsigned spaces) {
    for (FunctionDecl *declaration : function.redecls()) {
      for (Attr *host : declaration->specific_attrs<CUDAHostAttr>()) host->setImplicit(!(spaces & HOST));
      for (Attr *device : declaration->specific_attrs<CUDADeviceAttr>()) device->setImplicit(!(spaces & DEVICE));
    }
  }

  static bool is_bare_friend(const FunctionDecl &function) {
    return function.getFriendObjectKind() && !written(function) && !function.isDefined();
  }

  static SmallVector<FunctionDecl *, 2> find_same_signature(Sema &sema, FunctionDecl &function) {
    SmallVector<FunctionDecl *, 2> found;
    DeclContext::lookup_result named = function.getDeclContext()->getRedeclContext()->lookup(function.getDeclName());
    auto differs = [&](NamedDecl *other) {
      return other->getAsFunction() && effective(*other->getAsFunction()) != effective(function);
    };
    if (!function.isDefaulted() && llvm::none_of(named, differs)) return found;
    for (NamedDecl *other : SmallVector<NamedDecl *, 8>(named.begin(), named.end())) {
      FunctionDecl *candidate = other->getAsFunction();
      if (candidate && !candidate->isInvalidDecl() && !sema.IsOverload(&function, candidate, false, false))
        found.push_back(candidate);
    }
    return found;
  }

  void reconcile(FunctionDecl &function, FunctionDecl &earlier) {
    if (auto found = widened.find(&earlier); found != widened.end()) return set(earlier, found->second);
    if (earlier.hasAttr<CUDAGlobalAttr>() || earlier.isImplicit() || effective(function) == effective(earlier)) return;
    bool is_for_both = effective(function) == (HOST | DEVICE) || effective(earlier) == (HOST | DEVICE);
    // One for each side is valid overloading, unless the second can only be a redeclaration.
    if (!is_for_both && !function.getQualifier() && !is_bare_friend(earlier)) {
      const bool is_device = effective(function) == DEVICE;
      one_for_each_side.emplace_back(is_device ? &earlier : &function, is_device ? &function : &earlier);
      return;
    }
    // Where only __device__ is written, the body may call device functions.
    unsigned spaces = is_for_both ? HOST | DEVICE : written(function) | written(earlier);
    set(earlier, spaces);
    set(function, spaces);
  }

  // Clang gives a specialisation its template's spaces, once the two match.
  void specialise(FunctionDecl &function) {
    auto found = templates.find(function.getIdentifier());
    if (found == templates.end()) return;
    unsigned of_any_template = 0;
    for (FunctionDecl *pattern : found->second) of_any_template |= written(*pattern);
    unsigned common = written(function) & of_any_template;
    match_templates(function.getIdentifier(), common);
    show(function, common);
  }

  llvm::DenseMap<const IdentifierInfo *, SmallVector<FunctionDecl *, 2>> templates;
  std::vector<std::pair<FunctionDecl *, FunctionDecl *>> one_for_each_side;
  llvm::DenseMap<const FunctionDecl *, unsigned> widened; // Their written spaces, should an overload follow.
};
} // namespace clang::crosswarp
