// How a kernel tells the host that it has failed. The headers and the intrinsics library share these structures.
//
// A trap would make HIP 6 end the process, and HIP 7 refuse all work for good. So a failing wave writes to the host's
// memory and simply ends. It uses no atomic update there, which a bus without PCIe atomics would drop.
#pragma once

enum { __CROSSWARP_ASSERT_FAILED = 710, __CROSSWARP_TRAPPED = 719 }; // cudaErrorAssert and cudaErrorLaunchFailure
enum { __CROSSWARP_ASSERTIONS = 128 };

struct __crosswarp_assertion {
  unsigned is_written, line, block[3], thread[3];
  char condition[256], file[256], function[480];
};

// One for the process, in the host's memory.
struct __crosswarp_failures {
  int error;
  const void *reporter; // The link through which the assertions came.
  struct __crosswarp_assertion assertions[__CROSSWARP_ASSERTIONS];
};

// A variable of each code object that can fail. The runtime sets `failures` when it loads the code.
#define __CROSSWARP_FAILURE_LINK "__crosswarp_failure_link"
struct __crosswarp_failure_link {
  struct __crosswarp_failures *failures;
  unsigned assertions, has_failed;
};
