// Carries the repairs from one process to the next, in a file that has no name.
#include "plugin/frontend/repairs.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"
#include <sys/mman.h>
#include <unistd.h>

namespace clang::crosswarp {
namespace {
// It holds the file's descriptor. The first line counts the parses, and each other is a repair, its key and its text.
const char VARIABLE[] = "CROSSWARP_REPAIRS_OF_THIS_PROCESS";
// A parse finds all the repairs but those that another error hides.
constexpr unsigned MOST_PARSES = 32;
} // namespace

Repairs::Repairs(const SourceManager &sources) : sources(sources) {
  const char *descriptor = getenv(VARIABLE);
  int file = -1;
  if (!descriptor || !llvm::to_integer(descriptor, file)) return;
  unsetenv(VARIABLE);
  const auto contents = llvm::MemoryBuffer::getOpenFile(file, VARIABLE, -1);
  close(file);
  StringRef rest = contents ? (*contents)->getBuffer() : "", line;
  rest.consumeInteger(10, parses);
  for (rest = rest.ltrim(); !rest.empty();) {
    std::tie(line, rest) = rest.split('\n');
    unsigned repair = 0;
    uint64_t key = 0;
    if (!line.consumeInteger(10, repair) && line.consume_front(" ") && !line.consumeInteger(10, key))
      insert(static_cast<Repair>(repair), key, line.trim());
  }
}

// Clang's own numbers for locations shift with the parse, and so do the places of pasted tokens.
uint64_t Repairs::key_of(SourceLocation location) const {
  if (location.isInvalid()) return 0;
  llvm::SmallString<256> places;
  for (SourceLocation place : {sources.getSpellingLoc(location), sources.getExpansionLoc(location)})
    if (const StringRef name = sources.getFilename(place); !name.empty())
      llvm::raw_svector_ostream(places) << name << ':' << sources.getFileOffset(place) << ':';
  return llvm::xxh3_64bits(places.str());
}

const std::vector<std::string> *Repairs::texts(Repair repair, SourceLocation location) const {
  const auto found = has_any(repair) ? all.find({repair, key_of(location)}) : all.end();
  return found == all.end() ? nullptr : &found->second;
}

bool Repairs::insert(Repair repair, uint64_t key, StringRef text) {
  std::vector<std::string> &texts = all[{repair, key}];
  if (llvm::is_contained(texts, text)) return false;
  texts.emplace_back(text);
  kinds |= 1U << static_cast<unsigned>(repair);
  return true;
}

bool Repairs::add(Repair repair, SourceLocation location, StringRef text) {
  const bool is_new = insert(repair, key_of(location), text);
  has_new |= is_new;
  return is_new;
}

void Repairs::parse_again() const {
  if (!has_new || parses >= MOST_PARSES) return;
  const auto command = llvm::MemoryBuffer::getFileAsStream("/proc/self/cmdline");
  const int file = command ? memfd_create(VARIABLE, 0) : -1;
  if (file < 0) return;
  llvm::raw_fd_ostream out(file, /*shouldClose=*/false);
  out << parses + 1 << '\n';
  for (const auto &[key, texts] : all)
    for (const std::string &text : texts)
      out << static_cast<unsigned>(key.first) << ' ' << key.second << ' ' << text << '\n';
  out.flush();

  std::vector<const char *> arguments;
  for (const char *word = (*command)->getBufferStart(); word < (*command)->getBufferEnd(); word += strlen(word) + 1)
    arguments.push_back(word);
  arguments.push_back(nullptr);
  setenv(VARIABLE, std::to_string(file).c_str(), 1);
  llvm::sys::RunInterruptHandlers();                              // Removes the outputs that this parse has opened.
  execv("/proc/self/exe", const_cast<char **>(arguments.data())); // NOLINT(cppcoreguidelines-pro-type-const-cast)
}
} // namespace clang::crosswarp
