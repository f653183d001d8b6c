// clang-tidy can't load the plugin, which is what lets CCCL's __host__ deduction guides through clang 22.
#pragma once
#include <cuda/std/detail/__config>
#undef _CCCL_HOST
#define _CCCL_HOST
