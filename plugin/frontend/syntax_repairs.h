// Finds the repairs for errors that other tokens would avoid. headers/crosswarp/dialect.h has the functions that they
// name.
#pragma once
#include "plugin/frontend/finding.h"
#include "plugin/frontend/repairs.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Lex/Lexer.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"

namespace clang::crosswarp {
struct SeenToken {
  SourceLocation location;
  tok::TokenKind kind;
};

class SyntaxRepairs {
public:
  SyntaxRepairs(Sema &sema, Repairs &repairs, ArrayRef<SeenToken> tokens)
      : sema(sema), sources(sema.getSourceManager()), repairs(repairs), tokens(tokens) {
    for (size_t i = 0; i < tokens.size(); i++) {
      index.try_emplace(tokens[i].location, i);
      if (is(i, tok::annot_pragma_loop_hint)) loop_hints.push_back(tokens[i].location);
    }
  }

  // Says whether the error is of a kind that it repairs.
  bool plan(const Finding &error, ArrayRef<Finding> notes) {
    const StringRef text = error.text();
    for (const Finding &note : notes)
      if (note.text().contains(ENUM_OUT_OF_RANGE) && note.named)
        return repairs.add(Repair::FIX_ENUM, note.named->getLocation());
    if (text.starts_with(HIP_IS_MISSING)) return repairs.add(Repair::DEFINE_NVCC);
    if (text.starts_with(BAD_COUNT) && text.contains(COUNT_IS_NOT_POSITIVE)) return drop_loop_hint(error.location());
    if (text.starts_with(POINTER_TO_SMALLER) || text.starts_with(POINTER_AND_ZERO)) return use_address(error);
    const auto found = index.find(error.location());
    if (found == index.end()) return false;
    const size_t at = found->second;
    if (error.context->isTranslationUnit() && spelling(at) == "warpSize" && !notes.empty())
      return repairs.add(Repair::FORGET_BUILT_IN, error.location());
    if (text.starts_with(SHARED_VARIABLE) && text.ends_with(IS_EXTERN))
      return edit(find_back(index.lookup(error.named->getLocation()), tok::kw_extern), "static");
    if (text.starts_with(MISSING_TYPENAME)) return edit(at, "typename @");
    if (text.starts_with(NAMES_PARAMETER)) return qualify_default_argument(error, at);
    if (text.starts_with(PASSES_OBJECT)) return pass_bytes(at);
    if (text.starts_with(INITIALISES_VARIABLE_ARRAY)) return fill_array(at);
    if (text.starts_with(OUT_OF_LINE) && text.contains(IN_NAMESPACE)) return define_in_namespace(at);
    if (llvm::any_of(notes, [](const Finding &note) { return note.text().ends_with(SPACES_DIFFER); }))
      return text.starts_with(EXPLICIT_INSTANTIATION) && drop_spaces(at);
    return llvm::any_of(LACKS_TEMPLATE, [&](const char *part) { return text.contains(part); }) && add_template(at);
  }

private:
  static constexpr const char *LACKS_TEMPLATE[] = {MISSING_TEMPLATE, USE_TEMPLATE, UNRESOLVED_OVERLOAD,
                                                   UNCALLED_MEMBER};
  static constexpr size_t NOWHERE = SIZE_MAX / 2; // It has no kind, and nor have its neighbours.

  template <class... Kinds> bool is(size_t at, Kinds... kinds) const {
    return at < tokens.size() && ((tokens[at].kind == kinds) || ...);
  }
  int nesting(size_t at) const {
    return is(at, tok::l_paren, tok::l_square, tok::l_brace) - is(at, tok::r_paren, tok::r_square, tok::r_brace);
  }

  std::string spelling(size_t at) const {
    SmallString<32> buffer;
    if (at >= tokens.size()) return "";
    return Lexer::getSpelling(sources.getSpellingLoc(tokens[at].location), buffer, sources, sema.getLangOpts()).str();
  }

  // The other end of a bracket, or the token itself.
  size_t match(size_t at) const {
    const int direction = nesting(at);
    for (int depth = direction; depth && at < tokens.size();) depth += nesting(at += direction);
    return at;
  }

  // These stay within a statement, and step over brackets.
  template <class... Kinds> size_t find(size_t at, Kinds... kinds) const {
    while (at < tokens.size() && !is(at, kinds..., tok::semi) && nesting(at) >= 0) at = match(at) + 1;
    return is(at, kinds...) ? at : NOWHERE;
  }
  size_t find_back(size_t at, tok::TokenKind kind) const {
    while (at < tokens.size() && !is(at, kind, tok::semi, tok::r_brace) && nesting(at) <= 0) at = match(at) - 1;
    return is(at, kind) ? at : NOWHERE;
  }

  bool edit(size_t at, const Twine &text) {
    return at < tokens.size() && repairs.add(Repair::EDIT, tokens[at].location, text.str());
  }

  bool wrap(SourceLocation first, SourceLocation last, StringRef function) {
    repairs.add(Repair::EDIT, first, (function + " ( @").str());
    return repairs.add(Repair::EDIT, last, "@ )");
  }

  // t.at<4>(x), where the type of t is dependent. In a name with several candidates, each parse takes one more.
  bool add_template(size_t at) {
    for (size_t less = find(at, tok::less); less != NOWHERE; less = find(less + 1, tok::less))
      if (is(less - 1, tok::identifier) && is(less - 2, tok::period, tok::arrow, tok::coloncolon) &&
          edit(less - 1, "template @"))
        return true;
    return false;
  }

  // (int)p and p > 0. The last ranges are the operands.
  bool use_address(const Finding &error) {
    const ArrayRef<CharSourceRange> ranges = error.diagnostic.getRanges();
    const auto found = index.find(error.location());
    if (found != index.end() && is(found->second, tok::kw_reinterpret_cast)) edit(found->second, "static_cast");
    for (const CharSourceRange &operand : ranges.take_back(error.text().starts_with(POINTER_AND_ZERO) ? 2 : 1))
      wrap(operand.getBegin(), operand.getEnd(), "__crosswarp_as_number");
    return true;
  }

  bool pass_bytes(size_t at) {
    const size_t end = find(at, tok::comma, tok::r_paren);
    return end != NOWHERE && wrap(tokens[at].location, tokens[end - 1].location, "__crosswarp_as_bytes");
  }

  // int a[n] = {1, 2}. The list moves to the initialiser of one more variable.
  bool fill_array(size_t list) {
    while (list < tokens.size() && !is(list, tok::l_brace, tok::semi)) list++;
    if (!is(list, tok::l_brace)) return false;
    const size_t first = list - is(list - 1, tok::equal), last = match(list);
    size_t name = first - 1;
    while (is(name, tok::r_square)) name = match(name) - 1;
    bool is_zero = true;
    for (size_t i = list; i < last; i++)
      is_zero &= is(i, tok::l_brace, tok::r_brace, tok::comma, tok::kw_false, tok::kw_nullptr, tok::kw___null) ||
                 (is(i, tok::numeric_constant) && spelling(i).find_first_not_of("0.fFlLuU") == std::string::npos);
    const std::string array = spelling(name), other = "__crosswarp_after_" + array;
    for (size_t i = first; i < (is_zero ? last + 1 : list); i++) edit(i, "");
    edit(first, ", * " + other + " __attribute__ ( ( unused ) ) = ( __crosswarp_fill < decltype ( " + other +
                    " ) > ( " + array + " , sizeof " + array + (is_zero ? " @" : " , @"));
    return edit(last, "@ ) , nullptr )");
  }

  // f(int n = n), where the second is a member or a global.
  bool qualify_default_argument(const Finding &error, size_t at) {
    size_t equal = at;
    while (equal < tokens.size() && !is(equal, tok::equal)) equal--;
    if (spelling(equal - 1) != spelling(at)) return false;
    for (const DeclContext *scope = error.context; scope; scope = scope->getParent()) {
      LookupResult found(sema, &sema.Context.Idents.get(spelling(at)), error.location(), Sema::LookupOrdinaryName);
      found.suppressDiagnostics();
      // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast)
      if (!scope->isLookupContext() || !sema.LookupQualifiedName(found, const_cast<DeclContext *>(scope))) continue;
      const auto *named = dyn_cast<NamedDecl>(scope);
      return edit(at, (named ? named->getName() : "") + " :: @");
    }
    return false;
  }

  // template <class T> T n::f(T, T) {...}, which n has not declared.
  bool define_in_namespace(size_t name) {
    size_t first = name;
    while (is(first - 1, tok::coloncolon) && is(first - 2, tok::identifier)) first -= 2;
    const size_t start = find_back(first, tok::kw_template), body = find(name, tok::l_brace);
    if (start == NOWHERE || body == NOWHERE || first == name) return false;
    std::string opening, closing;
    for (size_t i = first; i < name; i += 2) {
      opening += "namespace " + spelling(i) + " { ";
      closing += " }";
      edit(i, "");
      edit(i + 1, "");
    }
    return edit(start, opening + "@") && edit(match(body), "@" + closing);
  }

  // The instance has the spaces of its template.
  bool drop_spaces(size_t name) {
    bool has_changed = false;
    for (size_t i = find_back(name, tok::kw_template); i < name; i++)
      if (is(i, tok::kw___attribute) && (spelling(i + 3) == "host" || spelling(i + 3) == "device"))
        has_changed |= edit(i + 3, "unused");
    return has_changed;
  }

  // A pragma's own tokens are hidden. Its place is on the count's line, or is that of the macro which holds both.
  bool drop_loop_hint(SourceLocation count) {
    bool has_changed = false;
    for (SourceLocation hint : loop_hints)
      if (sources.getFileID(sources.getExpansionLoc(hint)) == sources.getFileID(sources.getExpansionLoc(count)) &&
          sources.getExpansionLineNumber(hint) == sources.getExpansionLineNumber(count))
        has_changed |= repairs.add(Repair::EDIT, hint, "");
    return has_changed;
  }

  Sema &sema;
  const SourceManager &sources;
  Repairs &repairs;
  ArrayRef<SeenToken> tokens;
  llvm::DenseMap<SourceLocation, size_t> index;
  std::vector<SourceLocation> loop_hints;
};
} // namespace clang::crosswarp
