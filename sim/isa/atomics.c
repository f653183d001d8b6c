// Runs the rows of atomics.def as host atomics, lane by lane.
#include "sim/isa/addressing.h"
#include "sim/isa/syntax.h"
#include "sim/isa/vector.h"
#include "sim/state/block.h"
#include "sim/state/findings.h"
#include <inttypes.h>
#include <math.h>

static U32 add_pairs(U32 a, U32 b, Format format) {
  return narrow(widen(a, format) + widen(b, format), format, ROUND_NEAREST) |
         narrow(widen(a >> 16, format) + widen(b >> 16, format), format, ROUND_NEAREST) << 16;
}

static U64 read_value(const Wave *wave, unsigned reg, unsigned lane, unsigned bytes) {
  return wave->vgpr[reg][lane] | (bytes == 8 ? (U64)wave->vgpr[reg + 1][lane] << 32 : 0);
}

static bool exchange(void *place, unsigned bytes, U64 *expected, U64 desired) {
  if (bytes == 8)
    return __atomic_compare_exchange_n((U64 *)place, expected, desired, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  U32 word = (U32)*expected;
  bool done = __atomic_compare_exchange_n((U32 *)place, &word, (U32)desired, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  *expected = word;
  return done;
}

static void check_atomic(const Wave *wave, const Operation *operation, const Places *places) {
  FOR_EACH_LANE(lane, places->lanes) {
    if (places->host[lane] % operation->bytes == 0) continue;
    bool in_lds = places->in_lds >> lane & 1;
    finding(wave, lane, "misaligned atomic", "%u-byte atomic at %s%#" PRIx64, operation->bytes,
            in_lds ? "LDS offset " : "", places->host[lane] - (in_lds ? (uintptr_t)wave->block->lds : 0));
  }
  if (places->in_scratch)
    finding(wave, lowest_set(places->in_scratch), "atomic on the thread's stack", "scratch memory has no atomics");
  // The families that LLVM gives the feature agent-scope-fine-grained-remote-memory-atomics.
  const Gpu *gpu = wave->block->launch->gpu;
  bool capable = gpu->family == GPU_CDNA3 || gpu->family == GPU_CDNA4 || gpu->family == GPU_RDNA4;
  if (operation->flags & FLOATING && places->in_fine_grained && !capable)
    finding(wave, lowest_set(places->in_fine_grained), "float atomic on fine-grained memory",
            "on %s this instruction can do nothing to host or managed memory; it needs a compare-and-swap loop",
            gpu->name);
}

static void run_atomic(Wave *wave, const Instruction *in) {
  const Operation *operation = in->operation;
  unsigned bytes = operation->bytes, first = in->sources[DATA].reg;
  unsigned second = in->sources[SECOND_DATA].kind == OPERAND_NONE ? first + bytes / 4 : in->sources[SECOND_DATA].reg;
  Places places;
  find_places(wave, in, ACCESS_ATOMIC, 0, &places);
  check_atomic(wave, operation, &places);
  if (wave->block->audience.count)
    announce(wave, (Access){.instruction = in,
                            .kind = ACCESS_ATOMIC,
                            .places = &places,
                            .bytes = bytes,
                            .uses_old_value = !starts_with(operation->names, "_swap")});
  wave->awaits_host = false;
  FOR_EACH_LANE(lane, places.lanes) {
    void *place = place_of(&places, lane);
    U64 a = read_value(wave, first, lane, bytes), b = read_value(wave, second, lane, bytes);
    U64 old =
        bytes == 8 ? __atomic_load_n((U64 *)place, __ATOMIC_RELAXED) : __atomic_load_n((U32 *)place, __ATOMIC_RELAXED);
    U64 new = operation->combine(old, a, b);
    if (places.in_lds >> lane & 1) {
      if (bytes == 8)
        *(U64 *)place = new; // Only this host thread runs the block.
      else
        *(U32 *)place = (U32)new;
    } else {
      while (!exchange(place, bytes, &old, new)) new = operation->combine(old, a, b);
      wave->block->progressed |= new != old;
    }
    if (new != old) wave->recent_loads[0] = wave->recent_loads[1] = 0; // Counting is not polling.
    for (unsigned i = 0; in->result.kind != OPERAND_NONE && i * 4 < bytes; i++)
      wave->vgpr[in->result.reg + i][lane] = (U32)(old >> i * 32);
  }
}

static bool decode_counter(const Syntax *syntax, Instruction *in) {
  in->immediate = modifier_number(syntax, "offset", 0);
  in->second_immediate = starts_with(syntax->mnemonic, "ds_append") ? 1 : -1;
  return register_operand(syntax->arguments, OPERAND_VECTOR, TYPE_U32, &in->result) && !modifier(syntax, "gds");
}

// Adds or subtracts the number of active lanes, and gives them all the old value.
static void count_lanes(Wave *wave, const Instruction *in) {
  U64 active = active_lanes(wave);
  if (!active) return;
  U32 *counter =
      (U32 *)find_in_lds(wave, NO_THREAD, ((wave->sgpr[REG_M0] & 0xffff) + in->immediate) & ~3U, 4, ACCESS_ATOMIC);
  Places places = {.lanes = active & -active, .in_lds = active & -active};
  places.host[lowest_set(active)] = (uintptr_t)counter;
  announce(wave,
           (Access){.instruction = in, .kind = ACCESS_ATOMIC, .places = &places, .bytes = 4, .uses_old_value = true});
  FOR_EACH_LANE(lane, active) wave->vgpr[in->result.reg][lane] = *counter;
  *counter += in->second_immediate * __builtin_popcountll(active);
}

#define DEFINE_COMBINE(tag, names, flags, T, ...)                                                                      \
  static U64 KERNEL_NAME(tag, __LINE__)(U64 old_bits, U64 a_bits, U64 b_bits) {                                        \
    __attribute__((unused)) T old = AS_VALUE(T, old_bits), a = AS_VALUE(T, a_bits), b = AS_VALUE(T, b_bits);           \
    T value = (__VA_ARGS__);                                                                                           \
    return AS_BITS(value) & low_bits(sizeof(T) * 8);                                                                   \
  }

#define ATOMIC_ROW(tag, row_names, row_flags, T, ...)                                                                  \
  {.names = row_names,                                                                                                 \
   .decode = decode_memory,                                                                                            \
   .run = run_atomic,                                                                                                  \
   .combine = KERNEL_NAME(tag, __LINE__),                                                                              \
   .bytes = sizeof(T),                                                                                                 \
   .flags = ATOMIC | (row_flags)},

enum { FLAGS_U = 0, FLAGS_I = 0, FLAGS_F = FLOATING };
#define ONE(...) COMBINE(narrow, __VA_ARGS__)
#define BOTH(narrow_names, wide_names, kind, value)                                                                    \
  COMBINE(narrow, narrow_names, FLAGS_##kind, kind##32, value) COMBINE(wide, wide_names, FLAGS_##kind, kind##64, value)

#define COMBINE DEFINE_COMBINE
#include "sim/isa/atomics.def"
#undef COMBINE

#define COMBINE ATOMIC_ROW
const Operation ATOMIC_OPERATIONS[] = {
#include "sim/isa/atomics.def"
    {.names = "ds_append ds_consume", .decode = decode_counter, .run = count_lanes, .category = CATEGORY_LDS}, {0}};
