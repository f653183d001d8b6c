// The special registers (PTX ISA, chapter 10).
#include "plugin/ptx/operation/special_registers.h"
#include "plugin/ir/formula.h"
#include <string.h>

static Value read_axis(Unit *u, const char *function, unsigned axis) {
  return axis < 3 ? build_call(u, function, u->i32, VALUES(const_i32(u, axis))) : const_i32(u, 0);
}

static Value read_word(Unit *u, const char *function, unsigned constant) {
  return function ? build_call(u, function, u->i32, NO_VALUES) : const_i32(u, constant);
}

enum { WHOLE, LOW, HIGH };

static Value read_long(Unit *u, const char *function, unsigned part) {
  Value whole = build_call(u, function, u->i64, NO_VALUES);
  return part == WHOLE ? whole : extend(u, shift_right(u, whole, part == HIGH ? 32 : 0, false), 32, false);
}

enum { BELOW = 1, SELF = 2, ABOVE = 4 };

static Value read_lane_mask(Unit *u, const char *function, unsigned lanes) {
  Value lane = read_word(u, function, 0);
  uint32_t from_lane = (lanes & SELF ? 1 : 0) | (lanes & ABOVE ? ~1U : 0);
  Value mask = build_binary(u, LLVMShl, const_i32(u, lanes & BELOW ? ~from_lane : from_lane), lane);
  return lanes & BELOW ? bit_not(u, mask) : mask;
}

const SpecialRegister PTX_SPECIAL_REGISTERS[] = {
    {"%tid", "v4.u32", "threadIdx", read_axis, "__crosswarp_thread_index", 0},
    {"%ntid", "v4.u32", "blockDim", read_axis, "__crosswarp_block_size", 0},
    {"%ctaid", "v4.u32", "blockIdx", read_axis, "__crosswarp_block_index", 0},
    {"%nctaid", "v4.u32", "gridDim", read_axis, "__crosswarp_grid_size", 0},
    {"%laneid", "u32", "the thread's place in its warp of 32", read_word, "__crosswarp_lane", 0},
    {"%warpid", "u32", "the warp's place in its block", read_word, "__crosswarp_warp_in_block", 0},
    {"%nwarpid", "u32", "32", read_word, NULL, 32},
    {"%smid", "u32", "the compute unit; the numbers have gaps, so size arrays by %nsmid", read_word,
     "__crosswarp_compute_unit", 0},
    {"%nsmid", "u32", "a bound on %smid, above the number of compute units", read_word,
     "__crosswarp_compute_unit_bound", 0},
    {"%gridid", "u64", "the launch's number in its hardware queue", read_long, "__crosswarp_launch_number", WHOLE},
    {"%lanemask_eq", "u32", "the thread's own lane", read_lane_mask, "__crosswarp_lane", SELF},
    {"%lanemask_lt", "u32", "the lanes below it", read_lane_mask, "__crosswarp_lane", BELOW},
    {"%lanemask_le", "u32", "the lanes up to it", read_lane_mask, "__crosswarp_lane", BELOW | SELF},
    {"%lanemask_gt", "u32", "the lanes above it", read_lane_mask, "__crosswarp_lane", ABOVE},
    {"%lanemask_ge", "u32", "the lanes from it", read_lane_mask, "__crosswarp_lane", ABOVE | SELF},
    {"%clock64", "u64", "clock64()", read_long, "__crosswarp_clock", WHOLE},
    {"%clock", "u32", "its low word", read_long, "__crosswarp_clock", LOW},
    {"%clock_hi", "u32", "its high word", read_long, "__crosswarp_clock", HIGH},
    {"%globaltimer", "u64", "nanoseconds, from the GPU's constant-rate clock", read_long, "__crosswarp_nanoseconds",
     WHOLE},
    {"%globaltimer_lo", "u32", "its low word", read_long, "__crosswarp_nanoseconds", LOW},
    {"%globaltimer_hi", "u32", "its high word", read_long, "__crosswarp_nanoseconds", HIGH},
    {"%total_smem_size", "u32", "the block's bytes of shared memory", read_word, "__crosswarp_total_shared_size", 0},
    {"%dynamic_smem_size", "u32", "those that the launch asked for", read_word, "__crosswarp_dynamic_shared_size", 0},
    {"%envreg1", "u32", "the high word of the address of the grid's barrier, or 0 if the launch is not cooperative",
     read_long, "__crosswarp_grid_workspace", HIGH},
    {"%envreg2", "u32", "its low word", read_long, "__crosswarp_grid_workspace", LOW},
    {"%envreg", "", "NVIDIA's driver sets the others", NULL, NULL, 0},
    {"%pm", "", "these count events of NVIDIA's hardware", NULL, NULL, 0},
    {"%cluster", "", "clusters need sm_90", NULL, NULL, 0},
    {0},
};

// A row that can't be read stands for all names that start with its own.
const SpecialRegister *special_register(const char *name) {
  for (const SpecialRegister *row = PTX_SPECIAL_REGISTERS; row->name; row++)
    if (!strncmp(name, row->name, strlen(row->name) + (row->read != NULL))) return row;
  return NULL;
}
