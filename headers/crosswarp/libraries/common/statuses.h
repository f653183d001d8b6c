// Translates the statuses of one of AMD's libraries to those of NVIDIA's.
#pragma once
#include <crosswarp/runtime/types/config.h>

// Defines `Status name(int)`. The list holds NVIDIA's status for each of AMD's, from 0 on.
#define __CROSSWARP_STATUS_MAP(Status, name, for_unknown, ...)                                                         \
  __CROSSWARP_API Status name(int __vendor) {                                                                          \
    static const Status __statuses[] = {__VA_ARGS__};                                                                  \
    return (size_t)__vendor < sizeof __statuses / sizeof *__statuses ? __statuses[__vendor] : for_unknown;             \
  }
