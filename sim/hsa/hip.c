// Looks at the program's HIP, and at each fat binary that it refuses, to say why a launch can't work. HIP would only
// report no device or fail the launch, which a careless program never notices.
#include "sim/hsa/hip.h"
#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

static const char HIP[] = "libamdhip64.so", BUNDLE_MAGIC[] = "__CLANG_OFFLOAD_BUNDLE__";

static int match_hip(struct dl_phdr_info *library, size_t size, void *path) {
  (void)size;
  if (!strstr(library->dlpi_name, HIP)) return 0;
  *(const char **)path = library->dlpi_name;
  return 1;
}

static const char *hip_path(void) {
  const char *path = NULL;
  dl_iterate_phdr(match_hip, (void *)&path);
  return path;
}

// RTLD_NEXT would miss a HIP that came with a plug-in, such as a Python module.
static void *hip_symbol(const char *name) {
  void *hip = hip_path() ? dlopen(hip_path(), RTLD_LAZY | RTLD_NOLOAD) : NULL;
  return hip ? dlsym(hip, name) : NULL;
}

// hipRuntimeGetVersion would start the runtime, so this reads the file's name.
unsigned hip_release(void) {
  char file[PATH_MAX], *end = NULL;
  const char *name = hip_path() && realpath(hip_path(), file) ? strstr(strrchr(file, '/'), HIP) : NULL;
  if (!name || name[strlen(HIP)] != '.') return UINT_MAX;
  unsigned long major = strtoul(name + strlen(HIP) + 1, &end, 10);
  if (*end == '.') return major * 10 + clamp_integer(strtol(end + 1, NULL, 10), 0, 9);
  // A copy, as in a sandbox, has only the major version in its name. This function came with 6.4.
  return major == 6 && !hip_symbol("hipEventRecordWithFlags") ? 63 : major * 10 + 9;
}

void check_hip_release(void) {
  unsigned release = hip_release();
  for (unsigned device = 0; device < options()->devices; device++) {
    const Gpu *gpu = options()->gpus[device];
    if (release < gpu->oldest_hip)
      fail("%s needs HIP %u.%u or later, but the program runs on HIP %u.%u (%s)", gpu->name, gpu->oldest_hip / 10,
           gpu->oldest_hip % 10, release / 10, release % 10, hip_path());
  }
}

enum { MAX_TARGET = 32 };

// Finds the next GPU in a bundle's header, as in hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-. NULL after the last.
static const char *next_target(const char *at, const char *end, char target[MAX_TARGET]) {
  at = at < end ? memmem(at, end - at, "--gfx", strlen("--gfx")) : NULL;
  return at && sscanf(at, "--%31[a-z0-9-]", target) == 1 ? at + 1 : NULL;
}

static bool any_device_runs(const Gpu *target) {
  for (unsigned device = 0; target && device < options()->devices; device++)
    if (gpu_runs(options()->gpus[device], target)) return true;
  return false;
}

static void warn_if_no_code(const char *bundle) {
  static atomic_flag warned = ATOMIC_FLAG_INIT;
  char name[MAX_TARGET] = "";
  const Gpu *too_new = NULL;
  U64 first_code; // The offset of the first entry's code, which follows the magic and the count.
  memcpy(&first_code, bundle + strlen(BUNDLE_MAGIC) + sizeof(U64), sizeof first_code);
  for (const char *at = bundle, *end = bundle + MIN(first_code, PAGE_BYTES); (at = next_target(at, end, name));) {
    if (!any_device_runs(gpu_named(name))) continue;
    too_new = gpu_named(name);
    if (!gpu_is_generic(too_new) || hip_release() >= too_new->oldest_hip) return;
  }
  if (!*name || atomic_flag_test_and_set(&warned)) return;
  if (too_new)
    say("the program's code for %s needs HIP %u.%u or later", too_new->name, too_new->oldest_hip / 10,
        too_new->oldest_hip % 10);
  else
    say("the program has code for %s, but none for the simulated %s; see --arch", name, options()->gpus[0]->name);
}

__attribute__((visibility("default"))) int hipModuleLoadData(void *module, const char *image) {
  int (*load_with_hip)(void *, const char *) = hip_symbol("hipModuleLoadData");
  if (!load_with_hip) fail("the program has GPU code, but libamdhip64 is not loaded");
  int error = load_with_hip(module, image);
  if (error && image && strncmp(image, BUNDLE_MAGIC, strlen(BUNDLE_MAGIC)) == 0) warn_if_no_code(image);
  return error;
}
