// The special registers that C has no name for.
#include "headers/crosswarp/primitives.h"
#include "headers/crosswarp/runtime/layouts/launch_layout.h"
#include <stdbool.h>
#include <stdint.h>

extern const __attribute__((address_space(4))) int __oclc_ISA_version;
extern __attribute__((address_space(3))) char __crosswarp_dynamic_shared_start[];

// The operand of s_getreg_b32 for a field of a hardware register.
#define FIELD(reg, offset, width) ((reg) | (offset) << 6 | ((width) - 1) << 11)
enum { HW_ID = 4, XCC_ID = 20, HW_ID1 = 23, MI200 = 9010, FIRST_WITH_XCC = 9400, FIRST_RDNA = 10000 };

unsigned __crosswarp_warp_in_block(void) {
  unsigned row = __crosswarp_thread_index(2) * __crosswarp_block_size(1) + __crosswarp_thread_index(1);
  return (row * __crosswarp_block_size(0) + __crosswarp_thread_index(0)) / 32;
}

// CDNA numbers a unit by its die, engine, array and place; RDNA numbers a pair of units by engine, array and place.
unsigned __crosswarp_compute_unit(void) {
  if (__oclc_ISA_version >= FIRST_RDNA) {
    unsigned array =
        __builtin_amdgcn_s_getreg(FIELD(HW_ID1, 18, 3)) << 1 | __builtin_amdgcn_s_getreg(FIELD(HW_ID1, 16, 1));
    return array << 4 | __builtin_amdgcn_s_getreg(FIELD(HW_ID1, 10, 4));
  }
  unsigned die = __oclc_ISA_version >= FIRST_WITH_XCC ? __builtin_amdgcn_s_getreg(FIELD(XCC_ID, 0, 3)) : 0;
  return die << 8 | __builtin_amdgcn_s_getreg(FIELD(HW_ID, 8, 8));
}

unsigned __crosswarp_compute_unit_bound(void) {
  return __oclc_ISA_version >= FIRST_WITH_XCC && __oclc_ISA_version < FIRST_RDNA ? 2048 : 256;
}

uint64_t llvm_dispatch_id(void) __asm__("llvm.amdgcn.dispatch.id");
uint64_t __crosswarp_launch_number(void) { return llvm_dispatch_id(); }

int __ockl_grid_is_valid(void);

// nvcc's grid barrier counts in the second word, and leaves it fit for the next. HIP runs one cooperative launch at a
// time on a device.
uint64_t __crosswarp_grid_workspace(void) {
  static unsigned workspace[2] = {sizeof workspace};
  return __ockl_grid_is_valid() ? (uintptr_t)workspace : 0;
}

// The constant-rate clock ticks at 25 MHz from Vega to MI200, and at 100 MHz on Renoir and the others.
uint64_t __crosswarp_nanoseconds(void) {
  return __builtin_readsteadycounter() * (__oclc_ISA_version <= MI200 ? 40 : 10);
}

// plugin/shared_overflow/ replaces each load of this: by the kernel's static shared memory if some has moved out.
extern const __attribute__((address_space(4))) unsigned __crosswarp_overflow_static_bytes;
enum { NO_OVERFLOW = -1 };

static inline bool overflows(void) { return __crosswarp_overflow_static_bytes != (unsigned)NO_OVERFLOW; }

static inline unsigned size_argument(void) {
  typedef const __attribute__((address_space(4))) struct __crosswarp_last_argument Argument;
  return ((Argument *)__builtin_amdgcn_implicitarg_ptr())[-1].shared;
}

// The field group_segment_size of the HSA dispatch packet.
static inline unsigned lds_size(void) {
  return ((const __attribute__((address_space(4))) uint32_t *)__builtin_amdgcn_dispatch_ptr())[7];
}

unsigned __crosswarp_dynamic_shared_size(void) {
  return overflows() ? size_argument() : lds_size() - (unsigned)(uintptr_t)__crosswarp_dynamic_shared_start;
}

unsigned __crosswarp_total_shared_size(void) {
  return overflows() ? __crosswarp_overflow_static_bytes + size_argument() : lds_size();
}
