// Sees each fat binary on its way to HIP, to say when it has no code for the simulated GPU, and for gfx950's sake.
//
// A HIP that is older than gfx950 is told that it has a gfx942, whose launch ABI is the same, and is shown a copy of
// each fat binary with the gfx950 code so labelled. The simulator still runs that code as gfx950.
#include "sim/hsa/runtime.h"
#include "sim/loader/code_object.h"
#include <dlfcn.h>
#include <elf.h>
#include <link.h>
#include <stdatomic.h>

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
  U8 *bundle;
  const void *unused;
} FatBinary;

// A bundle is the magic, a count, and that many entries, each followed by its name.
typedef struct {
  U64 offset, size, name_size;
  U8 *name;
} Entry;

// `entry` holds the one before `index`. False after the last.
static bool next_entry(U8 *bundle, U64 index, Entry *entry) {
  U64 count = 0;
  memcpy(&count, bundle + strlen(BUNDLE_MAGIC), sizeof count);
  if (index >= count) return false;
  U8 *start = index ? entry->name + entry->name_size : bundle + strlen(BUNDLE_MAGIC) + sizeof count;
  memcpy(entry, start, offsetof(Entry, name));
  entry->name = start + offsetof(Entry, name);
  return true;
}

static U8 *find_in_name(const Entry *entry, const char *text) {
  return memmem(entry->name, entry->name_size, text, strlen(text));
}

// HIP would only fail each launch, which a careless program never notices.
static void warn_if_no_code(U8 *bundle) {
  static atomic_flag warned = ATOMIC_FLAG_INIT;
  Entry entry = {0}, other = {0};
  for (U64 i = 0; next_entry(bundle, i, &entry); i++) {
    if (find_in_name(&entry, options()->gpu->name) || find_in_name(&entry, "generic")) return;
    if (find_in_name(&entry, "gfx")) other = entry;
  }
  if (!other.name || atomic_flag_test_and_set(&warned)) return;
  const U8 *gpu = find_in_name(&other, "gfx");
  say("the program has code for %.*s, but none for the simulated %s; see --arch",
      (int)(other.name + other.name_size - gpu), gpu, options()->gpu->name);
}

static U8 *relabelled(U8 *original) {
  Entry entry = {0};
  size_t size = 0;
  for (U64 i = 0; next_entry(original, i, &entry); i++)
    if (entry.offset + entry.size > size) size = entry.offset + entry.size;
  U8 *bundle = duplicate(original, size);
  for (U64 i = 0; next_entry(bundle, i, &entry); i++) {
    U8 *older = find_in_name(&entry, OLDER), *newer = find_in_name(&entry, NEWER), *elf = bundle + entry.offset;
    if (older) older[strlen(OLDER) - 1] = '1'; // Real gfx942 code must not be chosen; gfx941 is a name that HIP knows.
    if (!newer || entry.size < sizeof(Elf64_Ehdr)) continue;
    memcpy(newer, OLDER, sizeof OLDER - 1);
    elf[IDENT_TRUE_MACHINE] = elf[offsetof(Elf64_Ehdr, e_flags)];
    elf[offsetof(Elf64_Ehdr, e_flags)] = elf_machine_of(gpu_named(OLDER));
  }
  return bundle;
}

__attribute__((visibility("default"))) void **__hipRegisterFatBinary(const FatBinary *binary) {
  void **(*register_with_hip)(const FatBinary *) = hip_symbol("__hipRegisterFatBinary");
  if (!register_with_hip) fail("the program has GPU code, but libamdhip64 is not loaded");
  if (!binary->bundle || strncmp((const char *)binary->bundle, BUNDLE_MAGIC, strlen(BUNDLE_MAGIC)) != 0)
    return register_with_hip(binary);
  warn_if_no_code(binary->bundle);
  if (advertised_gpu() == options()->gpu) return register_with_hip(binary);
  FatBinary *copy = duplicate(binary, sizeof *binary);
  copy->bundle = relabelled(binary->bundle);
  return register_with_hip(copy);
}
