// Makes -MD list the headers that only a device pass includes.
//
// Clang gives the name of the dependency file to the host pass alone, which runs last. So each device pass adds its
// headers to a temporary file, named after the driver's process and the unit, and the host pass takes that away.
#pragma once
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <fcntl.h>
#include <unistd.h>

namespace clang::crosswarp {
// An entry is a letter for a system's header or another, and then the name, ended by a null.
inline constexpr char SYSTEM_HEADER = 's', USER_HEADER = 'u';

// Gives -1 unless the file is the user's own.
inline int open_header_list(const CompilerInstance &compiler, int flags, llvm::SmallString<128> &path) {
  llvm::sys::path::system_temp_directory(true, path);
  const uint64_t unit = llvm::MD5Hash(compiler.getLangOpts().CUID); // -cuid may be any text.
  llvm::sys::path::append(path, "crosswarp-" + Twine(getppid()) + "-" + Twine(unit) + ".headers");
  const int file = open(path.c_str(), flags | O_NOFOLLOW | O_CLOEXEC, 0600);
  llvm::sys::fs::file_status status;
  if (file < 0 || (!llvm::sys::fs::status(file, status) && status.getUser() == geteuid())) return file;
  close(file);
  return -1;
}

inline void list_device_headers(CompilerInstance &compiler) {
  const SourceManager &sources = compiler.getSourceManager();
  std::string entries;
  for (unsigned i = 0; i < sources.local_sloc_entry_size(); i++) {
    if (!sources.getLocalSLocEntry(i).isFile()) continue;
    const SrcMgr::FileInfo &file = sources.getLocalSLocEntry(i).getFile();
    if (const OptionalFileEntryRef entry = file.getContentCache().OrigEntry)
      entries += (SrcMgr::isSystem(file.getFileCharacteristic()) ? SYSTEM_HEADER : USER_HEADER) +
                 entry->getName().str() + '\0';
  }
  llvm::SmallString<128> path;
  const int list = open_header_list(compiler, O_WRONLY | O_CREAT | O_APPEND, path);
  DiagnosticsEngine &engine = compiler.getDiagnostics();
  if (list < 0 || write(list, entries.data(), entries.size()) != static_cast<ssize_t>(entries.size()))
    engine.Report(engine.getCustomDiagID(DiagnosticsEngine::Error, "crosswarp: can't write %0; set TMPDIR")) << path;
  if (list >= 0) close(list);
}

// Clang counts a header that __has_include finds as a dependency.
inline void add_device_headers(CompilerInstance &compiler) {
  llvm::SmallString<128> path;
  const int list = open_header_list(compiler, O_RDONLY, path);
  if (list < 0) return;
  const auto contents = llvm::MemoryBuffer::getOpenFile(list, path, -1);
  close(list);
  unlink(path.c_str());
  for (StringRef rest = contents ? (*contents)->getBuffer() : "", entry; !rest.empty();) {
    std::tie(entry, rest) = rest.split('\0');
    const StringRef name = entry.substr(1);
    compiler.getPreprocessor().getPPCallbacks()->HasInclude(
        {}, name, false, compiler.getFileManager().getOptionalFileRef(name),
        entry.starts_with(StringRef(&SYSTEM_HEADER, 1)) ? SrcMgr::C_System : SrcMgr::C_User);
  }
}

// For the end of a file.
inline void share_dependencies(CompilerInstance &compiler) {
  const DependencyOutputOptions &options = compiler.getDependencyOutputOpts();
  const bool writes_them = !options.OutputFile.empty();
  if (!compiler.getLangOpts().CUDAIsDevice && writes_them) add_device_headers(compiler);
  if (compiler.getLangOpts().CUDAIsDevice && !writes_them && !options.Targets.empty() &&
      !compiler.getDiagnostics().hasErrorOccurred())
    list_device_headers(compiler);
}
} // namespace clang::crosswarp
