// What a parse does otherwise than the one before it, so that clang takes what nvcc takes.
//
// Clang can't take an error back. So a parse that ends with errors for which there are repairs starts its process
// again, and the new one applies them. A file that clang takes unrepaired is parsed once.
#pragma once
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <string>
#include <vector>

namespace clang::crosswarp {
enum class Repair : uint8_t {
  // Of a token.
  EDIT,            // Its text takes the token's place. Spaces part its tokens, and @ stands for the old one.
  DELAY_BODY,      // The template that it names is parsed when it is instantiated.
  FORGET_BUILT_IN, // It declares a name that the prelude has declared.
  TOLERATE_CALL,   // It names a function of the other side, which fails if it runs.
  // Of a declaration.
  WIDEN,        // It is for both sides, though the checks of its calls are still those of one.
  ADD_DEVICE,   // It is __device__, as its other declaration says.
  DEFER_CHECKS, // Its calls are checked at the end, when an error no longer drops them.
  FIX_ENUM,     // It holds any value of its underlying type.
  // Of the file.
  WIDEN_SPECIAL_MEMBERS,
  TRUST_DEVICE_PASS, // A host pass leaves the calls of device code to the device pass.
  DISCARD_DEVICE_BODIES,
  DEFINE_NVCC,
};

class Repairs {
public:
  // Those that the parses before have found.
  explicit Repairs(const SourceManager &sources);

  bool has_any(Repair repair) const { return kinds & (1U << static_cast<unsigned>(repair)); }
  // Null if it has none.
  const std::vector<std::string> *texts(Repair repair, SourceLocation location) const;
  bool has(Repair repair, SourceLocation location) const { return texts(repair, location); }
  // Says whether it is new.
  bool add(Repair repair, SourceLocation location = {}, llvm::StringRef text = "");
  // Returns only if there is nothing new, or no way to parse again.
  void parse_again() const;
  // Tokens with one key share their repairs.
  uint64_t key_of(SourceLocation location) const;

private:
  bool insert(Repair repair, uint64_t key, llvm::StringRef text);

  const SourceManager &sources;
  std::map<std::pair<Repair, uint64_t>, std::vector<std::string>> all;
  unsigned kinds = 0, parses = 1;
  bool has_new = false;
};
} // namespace clang::crosswarp
