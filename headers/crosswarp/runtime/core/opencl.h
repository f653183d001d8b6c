// Compiles OpenCL C for the current GPU, so that a file of any compiler can have kernels.
//
// HIP builds its own kernels in just this way, with AMD's code object manager. So that library is present wherever HIP
// works and knows every GPU that HIP does. hipRTC is a package of its own, which a machine may lack.
#pragma once
#include <crosswarp/runtime/core/hip.h>

// Every handle is a structure of one 64-bit word, which is passed as a pointer is.
// clang-format off
#define __CROSSWARP_COMGR_FUNCTIONS(X) \
  X(void, get_version, size_t *, size_t *) \
  X(int, create_data, int, void **) \
  X(int, set_data, void *, size_t, const char *) \
  X(int, set_data_name, void *, const char *) \
  X(int, get_data, void *, size_t *, char *) \
  X(int, release_data, void *) \
  X(int, create_data_set, void **) \
  X(int, data_set_add, void *, void *) \
  X(int, action_data_get_data, void *, int, size_t, void **) \
  X(int, destroy_data_set, void *) \
  X(int, create_action_info, void **) \
  X(int, action_info_set_isa_name, void *, const char *) \
  X(int, action_info_set_language, void *, int) \
  X(int, action_info_set_option_list, void *, const char *const *, size_t) \
  X(int, destroy_action_info, void *) \
  X(int, do_action, int, void *, void *, void *)
// clang-format on

struct __crosswarp_comgr {
#define __CROSSWARP_FUNCTION(result, name, ...) result (*name)(__VA_ARGS__);
  __CROSSWARP_COMGR_FUNCTIONS(__CROSSWARP_FUNCTION)
#undef __CROSSWARP_FUNCTION
};

enum { __CROSSWARP_COMGR_SOURCE = 1, __CROSSWARP_COMGR_EXECUTABLE = 8, __CROSSWARP_COMGR_OPENCL_2 = 2 };

// Takes the copy that HIP has loaded. Gives whether all the functions were found.
__CROSSWARP_COLD int __crosswarp_open_comgr(struct __crosswarp_comgr *comgr) {
  const char *path = __crosswarp_loaded_path("/libamd_comgr");
  void *library = path ? __crosswarp_dlopen(path, __CROSSWARP_RTLD_LAZY) : NULL;
#define __CROSSWARP_FUNCTION(result, name, ...) &&__CROSSWARP_BIND(comgr->name, library, "amd_comgr_" #name)
  return library __CROSSWARP_COMGR_FUNCTIONS(__CROSSWARP_FUNCTION);
#undef __CROSSWARP_FUNCTION
}

// The rest give zero if all went well.
__CROSSWARP_COLD int __crosswarp_add_source(const struct __crosswarp_comgr *comgr, void *set, const char *source) {
  void *data = NULL;
  if (comgr->create_data(__CROSSWARP_COMGR_SOURCE, &data)) return 1;
  const int failed = comgr->set_data(data, __builtin_strlen(source), source) ||
                     comgr->set_data_name(data, "kernels.cl") || comgr->data_set_add(set, data);
  comgr->release_data(data);
  return failed;
}

// Replaces a set of files with what an action makes of them.
__CROSSWARP_COLD int __crosswarp_apply_action(const struct __crosswarp_comgr *comgr, int action, void *settings,
                                              void **set) {
  void *made = NULL;
  if (comgr->create_data_set(&made)) return 1;
  const int failed = comgr->do_action(action, settings, *set, made);
  comgr->destroy_data_set(*set);
  *set = made;
  return failed;
}

__CROSSWARP_COLD int __crosswarp_build_set(const struct __crosswarp_comgr *comgr, void **set, const char *target,
                                           const char *const *options, size_t count) {
  // Compiling with the device library, generating code, and linking. Version 3 numbers them anew.
  static const int actions[][3] = {{15, 6, 9}, {12, 4, 7}};
  static const char *const optimize[] = {"-O3"};
  size_t major = 0, minor = 0;
  void *settings = NULL;
  comgr->get_version(&major, &minor);
  if ((major != 2 && major != 3) || comgr->create_action_info(&settings)) return 1;
  const int *action = actions[major - 2];
  const int failed = comgr->action_info_set_isa_name(settings, target) ||
                     comgr->action_info_set_language(settings, __CROSSWARP_COMGR_OPENCL_2) ||
                     comgr->action_info_set_option_list(settings, options, count) ||
                     __crosswarp_apply_action(comgr, action[0], settings, set) ||
                     comgr->action_info_set_option_list(settings, optimize, 1) ||
                     __crosswarp_apply_action(comgr, action[1], settings, set) ||
                     comgr->action_info_set_option_list(settings, NULL, 0) ||
                     __crosswarp_apply_action(comgr, action[2], settings, set);
  comgr->destroy_action_info(settings);
  return failed;
}

__CROSSWARP_COLD char *__crosswarp_copy_executable(const struct __crosswarp_comgr *comgr, void *set, size_t *size) {
  void *data = NULL;
  if (comgr->action_data_get_data(set, __CROSSWARP_COMGR_EXECUTABLE, 0, &data)) return NULL;
  char *code = comgr->get_data(data, size, NULL) ? NULL : (char *)__builtin_malloc(*size);
  const int failed = code && comgr->get_data(data, size, code);
  comgr->release_data(data);
  if (failed) __crosswarp_free(code);
  return failed ? NULL : code;
}

// Gives a code object to free, or null. The compiler reseeds rand(), so the program's generator is set aside,
// under the lock that guards this for HIP's own kernels. The current device has its first queue.
__CROSSWARP_COLD char *__crosswarp_compile_opencl(size_t *size, const char *source, const char *architecture,
                                                  const char *const *options, size_t count) {
  struct __crosswarp_comgr comgr;
  char target[320], *code = NULL;
  int spare[32];
  void *set = NULL;
  struct __crosswarp_warmed *warmed =
      (struct __crosswarp_warmed *)__crosswarp_find(__CROSSWARP_WARMED, __crosswarp_device_key(0));
  if (!warmed || !__crosswarp_open_comgr(&comgr) || comgr.create_data_set(&set)) return NULL;
  __builtin_snprintf(target, sizeof target, "amdgcn-amd-amdhsa--%s", architecture);
  __crosswarp_lock(&warmed->lock);
  char *generator = __crosswarp_initstate(1, (char *)spare, sizeof spare);
  if (!__crosswarp_add_source(&comgr, set, source) && !__crosswarp_build_set(&comgr, &set, target, options, count))
    code = __crosswarp_copy_executable(&comgr, set, size);
  __crosswarp_setstate(generator);
  __crosswarp_unlock(&warmed->lock);
  comgr.destroy_data_set(set);
  return code;
}
