// The calls with which clang's code announces a CUDA file when it is loaded, and withdraws it. None of them starts HIP.
// chevrons.h explains the symbols.
#pragma once
#include <crosswarp/runtime/cudart/function.h>

#define __CROSSWARP_FOR_CLANG(result, name, ...)                                                                       \
  static result __crosswarp_##name(__VA_ARGS__) __asm__("__hip" #name);                                                \
  __attribute__((used)) static result __crosswarp_##name(__VA_ARGS__)

// Takes clang's wrapper of a fat binary, whose second word is the image.
__CROSSWARP_FOR_CLANG(void *, RegisterFatBinary, const void *wrapper) {
  __crosswarp_file *file = (__crosswarp_file *)__crosswarp_essential(__builtin_calloc(1, sizeof *file));
  file->note_exit = [](void *exiting) { ((__crosswarp_file *)exiting)->is_exiting = 1; };
  file->image = ((const void *const *)wrapper)[1];
  __crosswarp_list_file(file);
  return file;
}

// Several files may hold one template's kernel or variable. The first serves them all.
__CROSSWARP_COLD void __crosswarp_add_symbol(__crosswarp_symbol made) {
  if (__crosswarp_find(__CROSSWARP_SYMBOL, made.on_host) && made.kind != __CROSSWARP_IS_MANAGED) return;
  const void *key = __crosswarp_find(__CROSSWARP_SYMBOL, made.on_host) ? NULL : made.on_host;
  made.next = made.file->symbols;
  made.file->symbols = (__crosswarp_symbol *)__crosswarp_essential(
      __crosswarp_remember(__CROSSWARP_SYMBOL, key, __CROSSWARP_NO_DEVICE, &made, sizeof made));
}

__CROSSWARP_FOR_CLANG(int, RegisterFunction, __crosswarp_file *file, void *kernel, char *, const char *name, int,
                      void *, void *, void *, void *, int *) {
  __crosswarp_add_symbol({NULL, file, __CROSSWARP_IS_KERNEL, kernel, name, NULL, 0, 0});
  return 0;
}

__CROSSWARP_FOR_CLANG(void, RegisterVar, __crosswarp_file *file, void *variable, char *, const char *name, int, size_t,
                      int, int) {
  __crosswarp_add_symbol({NULL, file, __CROSSWARP_IS_VARIABLE, variable, name, NULL, 0, 0});
}

__CROSSWARP_FOR_CLANG(void, RegisterManagedVar, __crosswarp_file *file, void **pointer, void *initial, const char *name,
                      size_t size, unsigned alignment) {
  __crosswarp_add_symbol({NULL, file, __CROSSWARP_IS_MANAGED, (void *)pointer, name, initial, size, alignment});
  file->has_managed = 1;
}

// plugin/lower/lower_managed_variables.c calls this for each use of a managed variable in host code.
static void *__crosswarp_managed_address(void **, void *) __asm__("__crosswarp_managed_address");
__attribute__((used)) static void *__crosswarp_managed_address(void **pointer, void *initial) {
  if (void *memory = __atomic_load_n(pointer, __ATOMIC_ACQUIRE)) return memory;
  const __crosswarp_symbol *symbol = __crosswarp_symbol_at((void *)pointer, __CROSSWARP_IS_MANAGED);
  return symbol ? __crosswarp_place_managed(symbol) : initial;
}

extern "C" void __crosswarp_cxa_finalize(void *) __asm__("__cxa_finalize");

// LLVM's OpenMP would end its threads after HIP has ended, and HIP then crashes on their default streams.
__CROSSWARP_COLD void __crosswarp_end_openmp_threads(void) {
  const int for_good = 2;
  int (*pause)(int) = NULL, (*only_in_llvm)(void) = NULL;
  if (__crosswarp_this_process()->starter == __crosswarp_getpid() &&
      __CROSSWARP_BIND(only_in_llvm, NULL, "kmp_get_blocktime") &&
      __CROSSWARP_BIND(pause, NULL, "omp_pause_resource_all"))
    pause(for_good);
}

// At the process's end the code stays, since other threads may use it, and HIP 7 would free it after its own end.
__CROSSWARP_FOR_CLANG(void, UnregisterFatBinary, __crosswarp_file *file) {
  if (file->is_exiting) {
    __crosswarp_end_openmp_threads();
    for (int i = 0; i < __crosswarp_context_count() && !__crosswarp_present(); i++)
      if (file->modules && file->modules[i]) __crosswarp_drain_device(__crosswarp_context_at(i)->device);
    __crosswarp_await_hip_thread();
    return;
  }
  if (file->modules) __crosswarp_cxa_finalize(file);
  __crosswarp_close_file(file);
}
#undef __CROSSWARP_FOR_CLANG
