// Both the adapter and the compiler of loadable/ run clang this way.
#include "toolchains/nvcc/clang.h"
#include "toolchains/nvcc/facts.h"
#include <stdlib.h>
#include <unistd.h>

const char *setting(const char *name, const char *otherwise) {
  const char *value = getenv(name);
  return value && *value ? value : otherwise;
}

const char *llvm_folder(void) { return setting("CROSSWARP_LLVM_PATH", BUILT_WITH_LLVM); }

const char *llvm_program(const char *name) {
  const char *path = format("%s/bin/%s", llvm_folder(), name);
  if (access(path, X_OK) != 0)
    die("there is no %s; set CROSSWARP_LLVM_PATH to the folder of LLVM %d", path, LLVM_VERSION);
  return path;
}

Words clang_with(const char *prefix, const char *config) {
  return words_of(LIST(llvm_program("clang++"), "--no-default-config",
                       format("--config=%s/share/crosswarp/%s", prefix, config), "-Qunused-arguments", NULL));
}

Words plugin_option(const char *name, const char *value) {
  return words_of(LIST("-Xclang", "-mllvm", "-Xclang", format("-crosswarp-%s=%s", name, value), NULL));
}

// Clang notes each instruction's line when any remark is asked for. An error at the load can then name that.
Words save_module_flags(const char *path, bool goes_on) {
  Words flags = words_of(LIST("-D__CROSSWARP_FOR_PTX", "-Rpass=^$", "-fgpu-rdc", "--no-gpu-bundle-output", "-c",
                              "-emit-llvm", "-o", "/dev/null", NULL));
  add_words(&flags, plugin_option("save", path));
  add_words(&flags, plugin_option("stop", goes_on ? "false" : "true"));
  return flags;
}
