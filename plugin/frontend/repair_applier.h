// Applies the repairs of tokens, and remembers the file's own tokens for those that are yet to be found.
#pragma once
#include "plugin/frontend/syntax_repairs.h"
#include "plugin/frontend/token_editor.h"
#include "clang/Frontend/CompilerInstance.h"

namespace clang::crosswarp {
class RepairApplier {
public:
  RepairApplier(CompilerInstance &compiler, const Repairs &repairs, TokenEditor &editor)
      : compiler(compiler), repairs(repairs), editor(editor) {
    Preprocessor &preprocessor = compiler.getPreprocessor();
    if (repairs.has_any(Repair::DEFINE_NVCC))
      preprocessor.setPredefines("#define __NVCC__ 1\n" + preprocessor.getPredefines());
  }

  ArrayRef<SeenToken> seen() const { return tokens; }

  // Says whether the token is still there to be watched.
  bool operator()(Token &token) {
    if (editor.is_from_edit()) return true;
    const SourceLocation location = token.getLocation();
    tokens.push_back({location, token.getKind()});
    delay_body(token);
    if (repairs.has(Repair::FORGET_BUILT_IN, location)) forget(token.getIdentifierInfo());
    const std::vector<std::string> *edits = repairs.texts(Repair::EDIT, location);
    if (!edits) return true;
    SmallVector<Token> edited = {token};
    for (const std::string &text : *edits) edited = editor.tokens_of(text, edited, location);
    editor.replace(token, edited);
    return !edited.empty();
  }

private:
  // The parser asks for the option when it comes to the body.
  void delay_body(const Token &token) {
    if (repairs.has(Repair::DELAY_BODY, token.getLocation()) && !delay_depth &&
        !compiler.getLangOpts().DelayedTemplateParsing) {
      compiler.getLangOpts().DelayedTemplateParsing = true;
      delay_depth = 0;
    } else if (delay_depth && tokens.size() > 1 && *delay_depth <= 0 && tokens.end()[-2].kind == tok::l_brace) {
      compiler.getLangOpts().DelayedTemplateParsing = false;
      delay_depth.reset();
    }
    if (delay_depth) *delay_depth += token.is(tok::l_paren) - token.is(tok::r_paren);
  }

  void forget(const IdentifierInfo *name) const {
    Sema &sema = compiler.getSema();
    TranslationUnitDecl *file = sema.getASTContext().getTranslationUnitDecl();
    auto *ours = file->lookup(name).find_first<VarDecl>();
    if (!ours || !sema.getSourceManager().isInSystemHeader(ours->getLocation())) return;
    sema.IdResolver.RemoveDecl(ours);
    sema.TUScope->RemoveDecl(ours);
    file->removeDecl(ours);
  }

  CompilerInstance &compiler;
  const Repairs &repairs;
  TokenEditor &editor;
  std::vector<SeenToken> tokens;
  std::optional<int> delay_depth; // In parentheses, from a delayed template's name to its body.
};
} // namespace clang::crosswarp
