// Lists each path at which a compile could have found a header, whether a file is there or not. A cached result holds
// for as long as none of them changes. `-add-plugin crosswarp-lookups` asks for this, and its argument is the list's
// file.
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace {
using namespace clang;

class Lookups : public PPCallbacks {
public:
  Lookups(CompilerInstance &compiler, StringRef path) : compiler(compiler), list(path, error) { list.SetUnbuffered(); }

  void InclusionDirective(SourceLocation hash, const Token &, StringRef name, bool is_angled, CharSourceRange,
                          OptionalFileEntryRef file, StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    note_search(hash, name, is_angled, file);
  }
  void HasInclude(SourceLocation place, StringRef name, bool is_angled, OptionalFileEntryRef file,
                  SrcMgr::CharacteristicKind) override {
    note_search(place, name, is_angled, file);
  }
  void EmbedDirective(SourceLocation hash, StringRef name, bool is_angled, OptionalFileEntryRef file,
                      const LexEmbedParametersResult &) override {
    note_search(hash, name, is_angled, file);
  }

private:
  void note(const Twine &path) {
    const std::string text = path.str();
    if (!error && seen.insert(text).second) list.write(text.c_str(), text.size() + 1);
  }

  void note_search(SourceLocation place, StringRef name, bool is_angled, OptionalFileEntryRef found) {
    if (found) note(found->getName());
    if (llvm::sys::path::is_absolute(name)) return note(name);
    const SourceManager &sources = compiler.getSourceManager();
    const OptionalFileEntryRef includer =
        sources.getFileEntryRefForID(sources.getFileID(sources.getExpansionLoc(place)));
    if (!is_angled) note(includer ? includer->getDir().getName() + "/" + name : Twine(name));
    for (const auto &folder : compiler.getHeaderSearchOpts().UserEntries) note(folder.Path + "/" + name);
  }

  CompilerInstance &compiler;
  std::error_code error;
  llvm::raw_fd_ostream list;
  llvm::StringSet<> seen;
};

struct ListLookups : PluginASTAction {
  std::string path;

  ActionType getActionType() override { return CmdlineBeforeMainAction; }
  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &arguments) override {
    if (!arguments.empty()) path = arguments.back();
    return !path.empty();
  }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    compiler.getPreprocessor().addPPCallbacks(std::make_unique<Lookups>(compiler, path));
    return std::make_unique<ASTConsumer>();
  }
};

// NOLINTNEXTLINE(cert-err58-cpp,bugprone-throwing-static-initialization): clang finds plugins this way.
const FrontendPluginRegistry::Add<ListLookups> REGISTERED("crosswarp-lookups", "list where headers were sought");
} // namespace
