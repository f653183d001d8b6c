// nvcc's traits for extended lambdas: those in host code that name __device__.
#pragma once

struct __crosswarp_not_extended {
  typedef char spaces[1];
};

// For such a lambda, the plugin adds a member `spaces` with a byte more for each space that it names.
template <class> struct __crosswarp_closure : __crosswarp_not_extended {};

#define __CROSSWARP_NAMED_SPACES(...) (sizeof(typename ::__crosswarp_closure<__VA_ARGS__>::spaces) - 1)
#define __nv_is_extended_device_lambda_closure_type(...) (__CROSSWARP_NAMED_SPACES(__VA_ARGS__) == 1)
#define __nv_is_extended_host_device_lambda_closure_type(...) (__CROSSWARP_NAMED_SPACES(__VA_ARGS__) == 2)
// Clang's host pass knows what any lambda returns.
#define __nv_is_extended_device_lambda_with_preserved_return_type __nv_is_extended_device_lambda_closure_type
