// What the plugin must know of a file's macros, as variables that it reads and removes.
#pragma once

#define __crosswarp_quote(...) #__VA_ARGS__
#define __crosswarp_text_of(...) __crosswarp_quote(__VA_ARGS__)

#ifdef __CUDA_ARCH__
#define __CROSSWARP_FOR_PLUGIN static __attribute__((device, used)) const char
#else
#define __CROSSWARP_FOR_PLUGIN static __attribute__((used)) const char
#endif

#ifdef CROSSWARP_OPTIONS
__CROSSWARP_FOR_PLUGIN __crosswarp_settings[] __asm__("__crosswarp_options") = __crosswarp_text_of(CROSSWARP_OPTIONS);
#endif

#if defined(__CUDA_ARCH__) && defined(__CLANG_RDC__)
__CROSSWARP_FOR_PLUGIN __crosswarp_is_relocatable __asm__("__crosswarp_relocatable") = 1;
#endif

#if defined(__CUDA_ARCH__) && defined(CROSSWARP_EXPORT_FUNCTIONS)
__CROSSWARP_FOR_PLUGIN __crosswarp_is_exporting __asm__("__crosswarp_exports_functions") = 1;
#endif

#ifdef __CROSSWARP_FOR_MODULE
__CROSSWARP_FOR_PLUGIN __crosswarp_is_module __asm__("__crosswarp_module") = 1;
#endif

#ifdef __CROSSWARP_FOR_PTX
__CROSSWARP_FOR_PLUGIN __crosswarp_target_of_ptx[] __asm__("__crosswarp_target") = __crosswarp_text_of(__CUDA_ARCH__);
#endif
