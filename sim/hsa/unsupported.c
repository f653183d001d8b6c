// Images, samplers, graphics interop, and transfers straight to other devices. HIP binds these at load.
#include "sim/support/support.h"

enum { STATUS_ERROR = 0x1000 }; // HSA's headers would insist on each function's parameters.

#define UNSUPPORTED(name)                                                                                              \
  __attribute__((visibility("default"))) int name(void) { return say("%s is not simulated", #name), STATUS_ERROR; }

UNSUPPORTED(hsa_amd_ais_file_read)
UNSUPPORTED(hsa_amd_ais_file_write)
UNSUPPORTED(hsa_amd_image_create)
UNSUPPORTED(hsa_amd_interop_map_buffer)
UNSUPPORTED(hsa_amd_interop_unmap_buffer)
UNSUPPORTED(hsa_amd_portable_export_dmabuf)
UNSUPPORTED(hsa_amd_vmem_retain_alloc_handle)
UNSUPPORTED(hsa_ext_image_create)
UNSUPPORTED(hsa_ext_image_create_with_layout)
UNSUPPORTED(hsa_ext_image_data_get_info)
UNSUPPORTED(hsa_ext_image_destroy)
UNSUPPORTED(hsa_ext_image_export)
UNSUPPORTED(hsa_ext_image_import)
UNSUPPORTED(hsa_ext_sampler_create)
UNSUPPORTED(hsa_ext_sampler_create_v2)
UNSUPPORTED(hsa_ext_sampler_destroy)
