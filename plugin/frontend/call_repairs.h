// Plans and applies the repairs for calls between host and device code.
//
// Each of clang's passes checks the code of both sides, and at once. nvcc leaves a side to its own pass, checks no code
// that is never used, and only warns of a __host__ __device__ function that calls one side's.
#pragma once
#include "plugin/frontend/execution_spaces.h"
#include "plugin/frontend/finding.h"
#include "plugin/frontend/repairs.h"
#include "plugin/lower/wrong_side.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/Mangle.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Config/abi-breaking.h"

namespace clang::crosswarp {
class CallRepairs {
public:
  CallRepairs(Repairs &repairs, const ExecutionSpaces &spaces, LangOptions &language)
      : repairs(repairs), spaces(spaces), is_device(language.CUDAIsDevice) {
    // To a host pass this means only that device code may name host functions.
    if (repairs.has_any(Repair::TRUST_DEVICE_PASS)) language.HIPStdPar = true;
  }

  void declare(FunctionDecl &function) {
    const bool is_special =
        isa<CXXConstructorDecl, CXXDestructorDecl>(function) || function.getOverloadedOperator() == OO_Equal;
    const bool is_on_device = function.hasAttr<CUDADeviceAttr>() && !function.hasAttr<CUDAHostAttr>();
    if (repairs.has(Repair::ADD_DEVICE, function.getLocation()))
      ExecutionSpaces::add(function, ExecutionSpaces::DEVICE);
    if (repairs.has(Repair::WIDEN, function.getLocation()) ||
        (repairs.has_any(Repair::WIDEN_SPECIAL_MEMBERS) && is_special && is_on_device)) {
      ExecutionSpaces::add(function, ExecutionSpaces::HOST | ExecutionSpaces::DEVICE);
      widened.push_back(&function);
    }
    if (is_runtime_function(function)) runtime_functions.insert(function.getLocation());
    // Clang checks at once only where it knows that it will emit the function.
    if (repairs.has(Repair::DEFER_CHECKS, function.getLocation()) && !function.isInlined()) {
      function.setImplicitlyInline(true);
      made_inline.push_back(&function);
    }
  }

  // Before the code generator sees them.
  void end_declarations() {
    llvm::erase_if(made_inline, [](FunctionDecl *function) {
      if (function->getBody()) function->setImplicitlyInline(false);
      return !function->isInlined();
    });
  }

  bool is_in_widened(const SourceManager &sources, SourceLocation location) const {
    return llvm::any_of(widened, [&](const FunctionDecl *function) {
      const CharSourceRange range = sources.getExpansionRange(function->getSourceRange());
      return sources.isPointWithin(sources.getExpansionLoc(location), range.getBegin(), range.getEnd());
    });
  }

  bool tolerate(const Finding &call) {
    if (!call.context->isTranslationUnit() || !repairs.has(Repair::TOLERATE_CALL, call.location())) return false;
    if (!can_fail_for(call)) return false;
    ASTNameGenerator names(call.named->getASTContext());
    wrong_side += names.getName(call.named) + ' ';
    if (isa<CXXConstructorDecl, CXXDestructorDecl>(call.named))
      for (const std::string &name : names.getAllManglings(call.named)) wrong_side += name + ' ';
    drop_body(*cast<FunctionDecl>(call.named));
    return true;
  }

  void list_tolerated(ASTContext &context, ASTConsumer &consumer) const {
    if (wrong_side.empty()) return;
    const SourceLocation start =
        context.getSourceManager().getLocForStartOfFile(context.getSourceManager().getMainFileID());
    const QualType type = context.getStringLiteralArrayType(context.CharTy, wrong_side.size());
    auto *list =
        VarDecl::Create(context, context.getTranslationUnitDecl(), start, start, &context.Idents.get(WRONG_SIDE_LIST),
                        type, context.getTrivialTypeSourceInfo(type), SC_Static);
    list->setInit(StringLiteral::Create(context, wrong_side, StringLiteralKind::Ordinary, false, type, start));
    list->addAttr(UsedAttr::CreateImplicit(context));
    list->addAttr(NoDebugAttr::CreateImplicit(context));
    if (is_device) list->addAttr(CUDADeviceAttr::CreateImplicit(context));
    consumer.HandleTopLevelDecl(DeclGroupRef(list));
  }

  // Says whether the error is of a kind that it repairs.
  bool plan(Sema &sema, const Finding &error, ArrayRef<Finding> notes) {
    const bool is_reference = error.text().starts_with(HOST_REFERENCE) || error.text().starts_with(DEVICE_REFERENCE);
    const auto *caller = dyn_cast_or_null<FunctionDecl>(error.context);
    bool is_ours = is_reference && error.named;
    if (is_ours && !give_both_sides(error.named->getLocation(), caller)) plan_reference(sema, error, caller);
    for (const Finding &note : notes) {
      if (!note.text().contains(WRONG_CANDIDATE) || !note.text().contains("function from __")) continue;
      is_ours = true;
      if (give_both_sides(note.location(), caller)) continue;
      if (is_device && note.text().contains("(the implicit ")) repairs.add(Repair::WIDEN_SPECIAL_MEMBERS);
      plan_call(error, note.location(), caller);
    }
    return is_ours;
  }

  // `__device__ int f();` and then `int f() {...}`, which clang would leave to the linker to find missing.
  void plan_for_missing_definitions(const LangOptions &language) {
    for (const auto &[host, device] : spaces.twins())
      if (!language.GPURelocatableDeviceCode && host->isDefined() && !host->isUsed() && device->isUsed() &&
          !is_provided(*device))
        join_twins(host->getLocation(), nullptr);
  }

private:
  static bool is_declared_at(const FunctionDecl &function, SourceLocation location) {
    return llvm::any_of(function.redecls(), [&](const FunctionDecl *one) { return one->getLocation() == location; });
  }

  // Clang would go on into the callee, and check all that it calls as code of this side, where it only fails.
  static void drop_body(const FunctionDecl &callee) {
    const FunctionDecl *definition = nullptr;
    if (!callee.getBody(definition)) return;
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast)
    const_cast<FunctionDecl *>(definition)->setBody(CompoundStmt::CreateEmpty(callee.getASTContext(), 0, false));
  }

  // The plugin's library defines some of the functions that our headers declare.
  static bool is_provided(const FunctionDecl &function) {
    return function.isDefined() ||
           function.getASTContext().getSourceManager().isInSystemHeader(function.getFirstDecl()->getLocation());
  }

  static bool is_of_cccl(const FunctionDecl &function) {
    for (const DeclContext *outer = function.getDeclContext(); outer; outer = outer->getParent())
      if (const auto *space = dyn_cast<NamespaceDecl>(outer))
        if (space->getName() == "cub" || space->getName() == "thrust") return true;
    return false;
  }

  // With nvcc's -rdc, CUB's macro means both sides. In CUB and Thrust it means the host here, since they must launch no
  // kernel from another.
  static bool is_runtime_function(const FunctionDecl &function) {
    const ASTContext &context = function.getASTContext();
    const SourceManager &sources = context.getSourceManager();
    const auto *host = function.getAttr<CUDAHostAttr>();
    if (!context.getLangOpts().GPURelocatableDeviceCode || !host || is_of_cccl(function)) return false;
    for (SourceLocation at = host->getLocation(); at.isMacroID(); at = sources.getImmediateMacroCallerLoc(at))
      if (Lexer::getImmediateMacroName(at, sources, context.getLangOpts()) == "CUB_RUNTIME_FUNCTION") return true;
    return false;
  }

  bool give_both_sides(SourceLocation callee, const FunctionDecl *caller) {
    if (!runtime_functions.contains(callee)) return join_twins(callee, caller);
    widen(callee);
    return true;
  }

  // Two declarations with one definition between them are one function.
  bool join_twins(SourceLocation callee, const FunctionDecl *caller) {
    for (const auto &[host, device] : spaces.twins()) {
      const bool is_involved =
          is_declared_at(*host, callee) || (caller && is_declared_at(*host, caller->getLocation()));
      if (!is_involved || is_provided(*host) == is_provided(*device)) continue;
      for (const FunctionDecl *declaration : host->redecls())
        repairs.add(Repair::ADD_DEVICE, declaration->getLocation());
      return true;
    }
    return false;
  }

  void widen(SourceLocation function) {
    auto is_twin = [&](const auto &pair) {
      return is_declared_at(*pair.first, function) || is_declared_at(*pair.second, function);
    };
    if (llvm::none_of(spaces.twins(), is_twin)) repairs.add(Repair::WIDEN, function);
  }

  void plan_call(const Finding &error, SourceLocation callee, const FunctionDecl *caller) {
    if (!caller) return;
    const bool is_kernel = caller->hasAttr<CUDAGlobalAttr>(),
               is_device_code = is_kernel || caller->hasAttr<CUDADeviceAttr>();
    const bool may_be_unused =
        caller->isInlined() || !caller->isExternallyVisible() || caller->isTemplateInstantiation();
    if (is_device_code && !is_device)
      repairs.add(Repair::TRUST_DEVICE_PASS);
    else if (!is_device_code && is_device)
      widen(callee);
    else if (!is_kernel && (error.is_unevaluated || (is_device && may_be_unused)))
      widen(caller->getLocation());
  }

  void plan_reference(Sema &sema, const Finding &error, const FunctionDecl *caller) {
    const bool is_from_both = error.text().ends_with("in __host__ __device__ function");
    if (!is_from_both && (is_device || !error.text().ends_with("in __host__ function") || is_called(sema, error)))
      return plan_call(error, error.named->getLocation(), caller);
    if (!can_fail_for(error) || is_in_widened(sema.getSourceManager(), error.location())) return;
    if (is_from_both && sema.getPreprocessor().isMacroDefined("CROSSWARP_STRICT_CALLS")) return;
    repairs.add(Repair::TOLERATE_CALL, error.location());
    if (caller) repairs.add(Repair::DEFER_CHECKS, caller->getLocation());
  }

  static bool is_called(Sema &sema, const Finding &reference) {
    const SourceManager &sources = sema.getSourceManager();
    const auto next = Lexer::findNextToken(sources.getSpellingLoc(reference.location()), sources, sema.getLangOpts());
    const StringRef text = sources.getCharacterData(sources.getSpellingLoc(reference.location()));
    const bool is_named = reference.named->getIdentifier() && text.starts_with(reference.named->getName());
    return !is_named || !next || !next->isOneOf(tok::semi, tok::comma, tok::r_paren, tok::r_brace, tok::colon) ||
           reference.location().isMacroID();
  }

  // The other side's built-in functions have no name that a body could be given. A clang with assertions insists that
  // errors stay errors.
  static bool can_fail_for(const Finding &reference) {
    const auto *callee = dyn_cast_or_null<FunctionDecl>(reference.named);
    const unsigned built_in = callee ? callee->getBuiltinID() : 0;
    return callee && (!built_in || callee->getASTContext().BuiltinInfo.isPredefinedLibFunction(built_in)) &&
           !LLVM_ENABLE_ABI_BREAKING_CHECKS;
  }

  Repairs &repairs;
  const ExecutionSpaces &spaces;
  bool is_device;
  std::vector<FunctionDecl *> widened, made_inline;
  llvm::DenseSet<SourceLocation> runtime_functions;
  std::string wrong_side;
};
} // namespace clang::crosswarp
