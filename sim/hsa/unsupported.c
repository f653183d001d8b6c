// Images, samplers and graphics interop. HIP binds these at load, but the devices say that they have none.
#include "sim/support.h"

enum { STATUS_ERROR = 0x1000 }; // HSA's headers would insist on each function's parameters.

#define UNSUPPORTED(name)                                                                                              \
  __attribute__((visibility("default"))) int name(void) { return say("%s is not simulated", #name), STATUS_ERROR; }

UNSUPPORTED(hsa_amd_image_create)
UNSUPPORTED(hsa_amd_interop_map_buffer)
UNSUPPORTED(hsa_amd_interop_unmap_buffer)
UNSUPPORTED(hsa_ext_image_create)
UNSUPPORTED(hsa_ext_image_create_with_layout)
UNSUPPORTED(hsa_ext_image_data_get_info)
UNSUPPORTED(hsa_ext_image_destroy)
UNSUPPORTED(hsa_ext_image_export)
UNSUPPORTED(hsa_ext_image_import)
UNSUPPORTED(hsa_ext_sampler_create)
UNSUPPORTED(hsa_ext_sampler_destroy)
