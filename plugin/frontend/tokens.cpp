// Shows each token to the dialect.
#include "plugin/frontend/dialect.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/Preprocessor.h"

namespace {
using namespace clang;

// A preprocessor has one watcher, and no way to ask for it. An explicit instantiation may name a private member.
using Watcher = llvm::unique_function<void(const Token &)>;
Watcher &watcher_of(Preprocessor &preprocessor);
template <Watcher Preprocessor::*Member> struct WatcherAccess {
  friend Watcher &watcher_of(Preprocessor &preprocessor) { return preprocessor.*Member; }
};
template struct WatcherAccess<&Preprocessor::OnToken>;

class WatchTokens : public PluginASTAction {
public:
  ActionType getActionType() override { return AddBeforeMainAction; }
  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override { return true; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    if (!compiler.getLangOpts().HIP || !compiler.hasPreprocessor()) return std::make_unique<ASTConsumer>();
    Preprocessor &preprocessor = compiler.getPreprocessor();
    const auto dialect = crosswarp::Dialect::of(compiler);
    // The first watcher, if there is one, maps source coverage. It asks for the tokens of directives too.
    preprocessor.setTokenWatcher(
        [dialect, &preprocessor, first = std::move(watcher_of(preprocessor)), count = 0U](const Token &token) mutable {
          if (first) first(token);
          if (std::exchange(count, preprocessor.getTokenCount()) == preprocessor.getTokenCount()) return;
          dialect->watch(const_cast<Token &>(token)); // NOLINT(cppcoreguidelines-pro-type-const-cast)
        });
    return dialect->consumer();
  }
};

// NOLINTNEXTLINE(cert-err58-cpp,bugprone-throwing-static-initialization): clang finds plugins this way.
const FrontendPluginRegistry::Add<WatchTokens> REGISTERED("crosswarp-tokens", "respell what only nvcc takes");
} // namespace
