// Finds the toolkit folder, the GPUs and the host compiler.
#include "toolchains/nvcc/toolkit.h"
#include "gpus/gpus.h"
#include "toolchains/nvcc/clang.h"
#include "toolchains/nvcc/facts.h"
#include "toolchains/nvcc/steps.h"
#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *parent_of(const char *path) { return dirname(format("%s", path)); }

Toolkit find_toolkit(void) {
  const char *self = realpath("/proc/self/exe", NULL);
  if (!self) die("can't find this program's folder without /proc");
  Toolkit toolkit = {.top = parent_of(parent_of(self))};
  toolkit.prefix = parent_of(toolkit.top);
  const char *file = format("%s/version.json", toolkit.top), *text = read_text(file);
  char *end = NULL;
  toolkit.major = (int)strtol(text + strcspn(text, "0123456789"), &end, 10);
  if (*end != '.') die("%s holds no version", file);
  toolkit.minor = (int)strtol(end + 1, NULL, 10);
  add(&toolkit.include_folders, format("%s/include", toolkit.top));
  const char *cccl = format("%s/include/cccl", toolkit.top);
  if (access(cccl, F_OK) == 0) add(&toolkit.include_folders, cccl);
  return toolkit;
}

Words offload_flags(void) {
  Words flags = {0};
  const Words gpus = split(setting("CROSSWARP_GPUS", DEFAULT_GPUS), ",; ");
  if (!gpus.count) die("CROSSWARP_GPUS names no GPU");
  for (size_t i = 0; i < gpus.count; i++) {
    if (!gpu_named(gpus.items[i]))
      die("unknown GPU '%s' in CROSSWARP_GPUS; the known ones are %s", gpus.items[i], KNOWN_GPUS);
    add(&flags, format("--offload-arch=%s", gpus.items[i]));
  }
  return flags;
}

const char *host_compiler(const Request *request, const char *usual) {
  const char *chosen = request->host_compiler ? request->host_compiler : setting("NVCC_CCBIN", usual);
  struct stat status;
  return chosen != usual && stat(chosen, &status) == 0 && S_ISDIR(status.st_mode) ? format("%s/%s", chosen, usual)
                                                                                  : chosen;
}

Words host_openmp_flags(const Request *request, const Toolkit *toolkit) {
  if (!is_in("-fopenmp", request->translated.host.items)) return (Words){0};
  const char *header = ask(host_compiler(request, "gcc"), "-print-file-name=include/omp.h");
  if (!strstr(header, "/gcc/")) return (Words){0};
  return words_of(LIST(format("-D__CROSSWARP_GCC_OMP_H=\"%s\"", header), "-isystem",
                       format("%s/include/crosswarp/openmp", toolkit->prefix), NULL));
}

Words host_library_flags(const Request *request) {
  Words flags = {0};
  const char *compiler = host_compiler(request, "gcc"), *library = ask(compiler, "-print-libgcc-file-name");
  if (!ends_with(library, "/libgcc.a")) return flags; // Another clang, which looks where ours does.
  add(&flags, format("--gcc-install-dir=%s", parent_of(library)));
  const char *sysroot = starts_with(library, "/usr/lib/") ? "" : ask(compiler, "-print-sysroot");
  if (*sysroot) add(&flags, format("--sysroot=%s", sysroot));
  return flags;
}
