// libcu++ opens libcuda.so.1 by name to find cuGetProcAddress, and a program needs no such library. So we declare its
// function for that first. The macro lasts for one use, and gives libcu++'s own definition a name that no one calls.
#pragma once

namespace cuda::__driver {
__CROSSWARP_API decltype(cuGetProcAddress) *__getProcAddressFn() { return cuGetProcAddress; }
} // namespace cuda::__driver

#pragma push_macro("__getProcAddressFn")
#define __getProcAddressFn() _Pragma("pop_macro(\"__getProcAddressFn\")") __crosswarp_find_driver_by_name()
