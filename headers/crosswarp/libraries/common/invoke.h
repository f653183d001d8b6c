// Calls a function of one of AMD's libraries by its name, and gives its status.
//
// The arguments give the function's type, so each must have the size and kind of its parameter.
#pragma once
#include <crosswarp/libraries/common/vendor.h>

// In place of a status of AMD's.
enum { __CROSSWARP_NO_LIBRARY = -1, __CROSSWARP_NO_FUNCTION = -2 };

// Fills the slot and gives zero, or says what is missing.
__CROSSWARP_COLD int __crosswarp_bind_vendor(__crosswarp_any_function *slot,
                                             const struct __crosswarp_vendor_library *wanted, const char *name) {
  struct __crosswarp_loaded_library loaded;
  __crosswarp_present(); // The release of HIP decides the file.
  __crosswarp_seek_library(&loaded, wanted);
  if (!loaded.library) {
    __crosswarp_say_once(wanted->absence, loaded.complaint);
    return __CROSSWARP_NO_LIBRARY;
  }
  const __crosswarp_any_function function = __crosswarp_required_function(loaded.library, name);
  __atomic_store_n(slot, function, __ATOMIC_RELEASE);
  return function ? 0 : __CROSSWARP_NO_FUNCTION;
}

__CROSSWARP_COLD int __crosswarp_is_installed(const struct __crosswarp_vendor_library *wanted) {
  struct __crosswarp_loaded_library loaded;
  __crosswarp_seek_library(&loaded, wanted);
  return loaded.library != NULL;
}

// `call` may use `__function`. Each place looks its function up once.
#define __CROSSWARP_WITH_FUNCTION(vendor, name, call)                                                                  \
  __extension__({                                                                                                      \
    static __crosswarp_any_function __slot;                                                                            \
    const int __absence =                                                                                              \
        __atomic_load_n(&__slot, __ATOMIC_ACQUIRE) ? 0 : __crosswarp_bind_vendor(&__slot, vendor, name);               \
    const __crosswarp_any_function __function = __atomic_load_n(&__slot, __ATOMIC_RELAXED);                            \
    __absence ? __absence : (call);                                                                                    \
  })

#define __CROSSWARP_INVOKE(vendor, name, ...)                                                                          \
  __CROSSWARP_WITH_FUNCTION(vendor, name, __crosswarp_vendor_outcome(__CROSSWARP_APPLY_TO(__function, __VA_ARGS__)))
#define __CROSSWARP_INVOKE_BARE(vendor, name)                                                                          \
  __CROSSWARP_WITH_FUNCTION(vendor, name, __crosswarp_vendor_outcome(((int (*)(void))__function)()))
#define __CROSSWARP_APPLY_TO(function, ...) ((int (*)(__CROSSWARP_TYPES(__VA_ARGS__)))(function))(__VA_ARGS__)

// clang-format off
#define __CROSSWARP_TYPES(...) __CROSSWARP_TYPES_FOR(__VA_ARGS__, \
  26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)(__VA_ARGS__)
#define __CROSSWARP_TYPES_FOR(_1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, _17, _18, _19, \
  _20, _21, _22, _23, _24, _25, _26, count, ...) __CROSSWARP_TYPES_##count
#define __CROSSWARP_TYPES_1(a) __typeof__(a)
#define __CROSSWARP_TYPES_2(a, ...) __typeof__(a), __CROSSWARP_TYPES_1(__VA_ARGS__)
#define __CROSSWARP_TYPES_3(a, ...) __typeof__(a), __CROSSWARP_TYPES_2(__VA_ARGS__)
#define __CROSSWARP_TYPES_4(a, ...) __typeof__(a), __CROSSWARP_TYPES_3(__VA_ARGS__)
#define __CROSSWARP_TYPES_5(a, ...) __typeof__(a), __CROSSWARP_TYPES_4(__VA_ARGS__)
#define __CROSSWARP_TYPES_6(a, ...) __typeof__(a), __CROSSWARP_TYPES_5(__VA_ARGS__)
#define __CROSSWARP_TYPES_7(a, ...) __typeof__(a), __CROSSWARP_TYPES_6(__VA_ARGS__)
#define __CROSSWARP_TYPES_8(a, ...) __typeof__(a), __CROSSWARP_TYPES_7(__VA_ARGS__)
#define __CROSSWARP_TYPES_9(a, ...) __typeof__(a), __CROSSWARP_TYPES_8(__VA_ARGS__)
#define __CROSSWARP_TYPES_10(a, ...) __typeof__(a), __CROSSWARP_TYPES_9(__VA_ARGS__)
#define __CROSSWARP_TYPES_11(a, ...) __typeof__(a), __CROSSWARP_TYPES_10(__VA_ARGS__)
#define __CROSSWARP_TYPES_12(a, ...) __typeof__(a), __CROSSWARP_TYPES_11(__VA_ARGS__)
#define __CROSSWARP_TYPES_13(a, ...) __typeof__(a), __CROSSWARP_TYPES_12(__VA_ARGS__)
#define __CROSSWARP_TYPES_14(a, ...) __typeof__(a), __CROSSWARP_TYPES_13(__VA_ARGS__)
#define __CROSSWARP_TYPES_15(a, ...) __typeof__(a), __CROSSWARP_TYPES_14(__VA_ARGS__)
#define __CROSSWARP_TYPES_16(a, ...) __typeof__(a), __CROSSWARP_TYPES_15(__VA_ARGS__)
#define __CROSSWARP_TYPES_17(a, ...) __typeof__(a), __CROSSWARP_TYPES_16(__VA_ARGS__)
#define __CROSSWARP_TYPES_18(a, ...) __typeof__(a), __CROSSWARP_TYPES_17(__VA_ARGS__)
#define __CROSSWARP_TYPES_19(a, ...) __typeof__(a), __CROSSWARP_TYPES_18(__VA_ARGS__)
#define __CROSSWARP_TYPES_20(a, ...) __typeof__(a), __CROSSWARP_TYPES_19(__VA_ARGS__)
#define __CROSSWARP_TYPES_21(a, ...) __typeof__(a), __CROSSWARP_TYPES_20(__VA_ARGS__)
#define __CROSSWARP_TYPES_22(a, ...) __typeof__(a), __CROSSWARP_TYPES_21(__VA_ARGS__)
#define __CROSSWARP_TYPES_23(a, ...) __typeof__(a), __CROSSWARP_TYPES_22(__VA_ARGS__)
#define __CROSSWARP_TYPES_24(a, ...) __typeof__(a), __CROSSWARP_TYPES_23(__VA_ARGS__)
#define __CROSSWARP_TYPES_25(a, ...) __typeof__(a), __CROSSWARP_TYPES_24(__VA_ARGS__)
#define __CROSSWARP_TYPES_26(a, ...) __typeof__(a), __CROSSWARP_TYPES_25(__VA_ARGS__)
// clang-format on
