// Lets a HIP that is older than gfx950 run its code. Such a HIP is told that it has a gfx942, whose launch ABI is the
// same, and is shown a copy of each fat binary with the gfx950 code so labelled. The simulator still runs it as gfx950.
#include "sim/hsa/runtime.h"
#include "sim/loader/code_object.h"
#include <dlfcn.h>
#include <elf.h>
#include <link.h>

static const char NEWER[] = "gfx950", OLDER[] = "gfx942", BUNDLE_MAGIC[] = "__CLANG_OFFLOAD_BUNDLE__";

static int match_hip(struct dl_phdr_info *library, size_t size, void *path) {
  (void)size;
  if (!strstr(library->dlpi_name, "libamdhip64.so")) return 0;
  *(const char **)path = library->dlpi_name;
  return 1;
}

// RTLD_NEXT would miss a HIP that came with a plug-in, such as a Python module.
static void *hip_symbol(const char *name) {
  const char *path = NULL;
  void *hip = dl_iterate_phdr(match_hip, &path) ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
  return hip ? dlsym(hip, name) : dlsym(RTLD_NEXT, name);
}

// hipRuntimeGetVersion would start the runtime, so ask for the library by its versioned name.
const Gpu *advertised_gpu(void) {
  bool older = strcmp(options()->gpu->name, NEWER) == 0 && dlopen("libamdhip64.so.6", RTLD_LAZY | RTLD_NOLOAD);
  return older ? gpu_named(OLDER) : options()->gpu;
}

typedef struct {
  U32 magic, version;
  const U8 *bundle;
  const void *unused;
} FatBinary;

// A bundle is the magic, a count, and that many of these, each followed by its name.
typedef struct {
  U64 offset, size, name_size;
} Entry;

static size_t bundle_size(const U8 *bundle, U64 count) {
  size_t size = 0;
  for (const U8 *next = bundle + strlen(BUNDLE_MAGIC) + sizeof count; count--;) {
    Entry entry;
    memcpy(&entry, next, sizeof entry);
    next += sizeof entry + entry.name_size;
    if (entry.offset + entry.size > size) size = entry.offset + entry.size;
  }
  return size;
}

static void relabel(U8 *bundle, U64 count) {
  for (U8 *next = bundle + strlen(BUNDLE_MAGIC) + sizeof count; count--;) {
    Entry entry;
    memcpy(&entry, next, sizeof entry);
    U8 *name = next + sizeof entry, *elf = bundle + entry.offset;
    next = name + entry.name_size;
    U8 *older = memmem(name, entry.name_size, OLDER, strlen(OLDER)),
       *newer = memmem(name, entry.name_size, NEWER, strlen(NEWER));
    if (older) older[strlen(OLDER) - 1] = '1'; // Real gfx942 code must not be chosen; gfx941 is a name that HIP knows.
    if (!newer || entry.size < sizeof(Elf64_Ehdr)) continue;
    memcpy(newer, OLDER, sizeof OLDER - 1);
    elf[IDENT_TRUE_MACHINE] = elf[offsetof(Elf64_Ehdr, e_flags)];
    elf[offsetof(Elf64_Ehdr, e_flags)] = elf_machine_of(gpu_named(OLDER));
  }
}

__attribute__((visibility("default"))) void **__hipRegisterFatBinary(const FatBinary *binary) {
  void **(*register_with_hip)(const FatBinary *) = hip_symbol("__hipRegisterFatBinary");
  if (!register_with_hip) fail("the program has GPU code, but libamdhip64 is not loaded");
  if (advertised_gpu() == options()->gpu || memcmp(binary->bundle, BUNDLE_MAGIC, strlen(BUNDLE_MAGIC)) != 0)
    return register_with_hip(binary);
  U64 count = 0;
  memcpy(&count, binary->bundle + strlen(BUNDLE_MAGIC), sizeof count);
  FatBinary *copy = duplicate(binary, sizeof *binary);
  U8 *bundle = duplicate(binary->bundle, bundle_size(binary->bundle, count));
  relabel(bundle, count);
  copy->bundle = bundle;
  return register_with_hip(copy);
}
