// The __managed__ variables that are static in a function, of which clang tells the host nothing.
#pragma once

// A code object has them side by side in the first variable. Its kernels reach them through the pointer in the second,
// which the runtime points at a copy in managed memory.
#define __CROSSWARP_LOCAL_MANAGED "__crosswarp_local_managed"
#define __CROSSWARP_LOCAL_MANAGED_LINK "__crosswarp_local_managed_link"
