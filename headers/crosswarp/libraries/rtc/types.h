// The types of NVRTC.
#pragma once

typedef enum {
#define __CROSSWARP_RTC_RESULT(name) name,
#include "results.def"
#undef __CROSSWARP_RTC_RESULT
} nvrtcResult;

typedef struct _nvrtcProgram *nvrtcProgram; // NOLINT(bugprone-reserved-identifier): programs declare it so.
