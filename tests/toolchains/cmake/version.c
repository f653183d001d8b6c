// C code that includes the runtime's header.
#include <cuda_runtime_api.h>

int toolkit_version_agrees(void) {
#ifdef TOOLKIT_MAJOR
  return CUDART_VERSION == TOOLKIT_MAJOR * 1000 + TOOLKIT_MINOR * 10;
#else
  return 0;
#endif
}
