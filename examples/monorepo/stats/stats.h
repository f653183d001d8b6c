// Statistics in plain C.
#pragma once
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
// The mean of no values is 0.
double stats_mean(const float *values, size_t count);
#ifdef __cplusplus
}
#endif
