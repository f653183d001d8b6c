// The addressing modes of global, flat, scratch, buffer and LDS instructions, and the checks on what they reach.
#include "sim/isa/addressing.h"
#include "sim/isa/syntax.h"
#include "sim/state/block.h"
#include "sim/state/findings.h"
#include "sim/support/support.h"
#include <inttypes.h>

static bool optional_address(const Argument *argument, Operand *operand) {
  Type type = argument->count == 2 ? TYPE_U64 : TYPE_U32;
  return argument->kind == ARGUMENT_OFF || register_operand(argument, OPERAND_VECTOR, type, operand);
}

static bool data_operand(const Argument *argument, Operand *operand) {
  return register_operand(argument, OPERAND_VECTOR, TYPE_U32, operand);
}

// The order is data, address, descriptor, offset. An atomic returns into its data.
static bool decode_buffer(const Syntax *syntax, Instruction *in, bool to_lds) {
  const Argument *arguments = syntax->arguments;
  unsigned flags = in->operation->flags;
  bool returns = flags & ATOMIC ? modifier(syntax, "glc") || modifier(syntax, "sc0") || strstr(syntax->text, "_RETURN")
                                : !(flags & STORES);
  if (syntax->count != (to_lds ? 3 : 4) || modifier(syntax, "idxen") || modifier(syntax, "tfe")) return false;
  if (!to_lds && (!data_operand(arguments, &in->sources[DATA]) || (returns && !data_operand(arguments, &in->result))))
    return false;
  arguments += !to_lds;
  return optional_address(&arguments[0], &in->sources[ADDRESS]) &&
         register_operand(&arguments[1], OPERAND_SCALAR, TYPE_U64, &in->mask_in) &&
         scalar_source(&arguments[2], TYPE_U32, &in->sources[BASE]);
}

// The order is result, address, data and base, of which each kind has some.
static bool decode_flat_or_lds(const Syntax *syntax, Instruction *in, bool to_lds) {
  const Argument *next = syntax->arguments, *end = next + syntax->count;
  unsigned flags = in->operation->flags;
  if (in->space == SPACE_GLOBAL || in->space == SPACE_SCRATCH) {
    if (next == end--) return false;
    if (end->kind != ARGUMENT_OFF &&
        !scalar_source(end, in->space == SPACE_GLOBAL ? TYPE_U64 : TYPE_U32, &in->sources[BASE]))
      return false;
  }
  bool returns =
      !(flags & (STORES | ATOMIC)) || strstr(syntax->mnemonic, "_rtn") || (in->space != SPACE_LDS && end - next == 3);
  if (returns && !to_lds && !data_operand(next++, &in->result)) return false;
  if (next >= end || !optional_address(next, &in->sources[ADDRESS])) return false;
  next++;
  for (unsigned i = DATA; i <= SECOND_DATA && next < end; i++)
    if (!data_operand(next++, &in->sources[i])) return false;
  return next == end && !modifier(syntax, "gds");
}

bool decode_memory(const Syntax *syntax, Instruction *in) {
  const Operation *operation = in->operation;
  switch (syntax->mnemonic[0]) {
  case 'g': in->space = SPACE_GLOBAL, in->category = CATEGORY_VECTOR_MEMORY; break;
  case 'f': in->space = SPACE_FLAT, in->category = CATEGORY_VECTOR_MEMORY; break;
  case 'b': in->space = SPACE_BUFFER, in->category = CATEGORY_VECTOR_MEMORY; break;
  case 's': in->space = SPACE_SCRATCH, in->category = CATEGORY_SCRATCH; break;
  default: in->space = SPACE_LDS, in->category = CATEGORY_LDS;
  }
  in->immediate = modifier_number(syntax, "offset", 0);
  if (operation->flags & TWO_ADDRESSES) {
    I32 stride = operation->bytes * (operation->flags & STRIDE_64 ? 64 : 1);
    in->immediate = modifier_number(syntax, "offset0", 0) * stride;
    in->second_immediate = modifier_number(syntax, "offset1", 0) * stride;
  }
  bool to_lds = modifier(syntax, "lds") || strstr(syntax->mnemonic, "_lds_");
  if (to_lds && (operation->flags & (STORES | ATOMIC) || in->space == SPACE_LDS)) return false;
  if (!(in->space == SPACE_BUFFER ? decode_buffer : decode_flat_or_lds)(syntax, in, to_lds)) return false;
  // With ECC on, as CDNA has it, a load of half a register clears the other half.
  in->result.rest = gpu_is_cdna(syntax->gpu) && syntax->gpu->family != GPU_GCN5 ? REST_ZERO : REST_KEEP;
  return true;
}

static _Noreturn void report_bad_address(const Wave *wave, unsigned lane, U64 address, unsigned bytes,
                                         AccessKind kind) {
  Region near;
  const char *access = ACCESS_NAMES[kind];
  if (!region_nearest(address, &near))
    finding(wave, lane, "access outside any allocation", "%u-byte %s at %#" PRIx64, bytes, access, address);
  I64 offset = (I64)(address - near.base);
  bool inside = offset >= 0 && (U64)offset + bytes <= near.size;
  const char *title = !inside          ? "access outside an allocation"
                      : near.freed     ? "use after free"
                      : near.read_only ? "write to read-only memory"
                                       : "access to memory that is not mapped for this device";
  finding(wave, lane, title, "%u-byte %s at offset %" PRId64 " of %s %" PRIu64 "-byte allocation at %#" PRIx64, bytes,
          access, offset, near.freed ? "a freed" : "the", near.size, near.base);
}

const Region *find_region(Wave *wave, unsigned lane, U64 address, unsigned bytes, AccessKind kind) {
  Block *block = wave->block;
  const Region *region = region_cached(&block->regions, address);
  if (!region || region->freed || region->size - (address - region->base) < bytes ||
      (region->read_only >> block->launch->device & 1 && kind != ACCESS_READ) ||
      !(region->devices >> block->launch->device & 1))
    report_bad_address(wave, lane, address, bytes, kind);
  return region;
}

U8 *find_in_lds(const Wave *wave, unsigned lane, U32 offset, unsigned bytes, AccessKind kind) {
  U32 size = wave->block->launch->lds_bytes;
  if ((U64)offset + bytes > size)
    finding(wave, lane, "access outside shared memory", "%u-byte %s at offset %d of the block's %u bytes of LDS", bytes,
            ACCESS_NAMES[kind], (I32)offset, size);
  return wave->block->lds + offset;
}

void note_load(Wave *wave, U64 address) {
  if (address == wave->recent_loads[0] || address == wave->recent_loads[1]) {
    wave->budget -= POLL_COST;
    wave->block->polled = true;
    return;
  }
  wave->recent_loads[1] = wave->recent_loads[0];
  wave->recent_loads[0] = address;
  wave->block->explored = true;
}

// A range of flat addresses that lies in one piece on the host, for each lane.
typedef struct {
  U64 start, size, host, lane_stride;
} Window;

INLINE Window find_window(Wave *wave, const Instruction *in, unsigned lane, U64 address, AccessKind kind,
                          bool *fine_grained) {
  const Block *block = wave->block;
  unsigned bytes = in->operation->bytes;
  U64 aperture = in->space == SPACE_GLOBAL ? 0 : address >> 32 << 32;
  if (aperture == SHARED_APERTURE) {
    find_in_lds(wave, lane, (U32)address, bytes, kind);
    return (Window){aperture, block->launch->lds_bytes, (uintptr_t)block->lds, 0};
  }
  if (aperture == PRIVATE_APERTURE) {
    U32 size = block->scratch_bytes;
    if ((U64)(U32)address + bytes > size)
      finding(wave, lane, "access outside the thread's stack", "%u-byte %s at offset %d of its %u bytes of scratch",
              bytes, ACCESS_NAMES[kind], (I32)address, size);
    return (Window){aperture, size, (uintptr_t)wave->scratch, block->scratch_stride};
  }
  const Region *region = find_region(wave, lane, address, bytes, kind);
  *fine_grained = region->fine_grained;
  return (Window){region->base, region->size, region->base, 0};
}

// Hardware allocates memory in more than pages.
bool is_just_past_allocation(Block *block, U64 address, unsigned bytes) {
  const Region *holder = region_cached(&block->regions, address);
  Region region;
  if ((holder && holder->size - (address - holder->base) >= bytes) || address < PAGE_BYTES ||
      !region_overlapping(address - PAGE_BYTES, PAGE_BYTES, &region))
    return false;
  U64 end = region.base + region.size;
  U64 limit = region.kind == REGION_POOL ? end + PAGE_BYTES : round_up(end, PAGE_BYTES);
  return !region.freed && region.devices >> block->launch->device & 1 && address + bytes <= limit;
}

// AMD's libraries read a little past their data and ignore what they get. Hardware gives zeros past a block's LDS.
// True if this is such a read; the window then holds just that address.
static bool find_over_read(Wave *wave, const Instruction *in, U64 address, Window *window) {
  Block *block = wave->block;
  unsigned bytes = in->operation->bytes;
  *window = (Window){address, bytes, address, 0};
  if (in->space == SPACE_GLOBAL || address >> 32 << 32 != SHARED_APERTURE)
    return is_just_past_allocation(block, address, bytes);
  U64 size = block->launch->lds_bytes, offset = (U32)address;
  window->host = (uintptr_t)block->lds + (offset < size ? offset : round_up(size, LDS_PADDING));
  return offset + bytes > size;
}

enum { ADD_THREAD_ID = 1 << 23 }; // Marks the descriptor of scratch, whose offsets count bytes of the whole wave.

// The scalar offset counts too. LLVM's guide says otherwise, but AMD's GEMM kernels rely on it.
U64 lanes_in_buffer(const Wave *wave, const Instruction *in, unsigned bytes) {
  const U32 *descriptor = &wave->sgpr[in->mask_in.reg];
  U64 lanes = active_lanes(wave), end = (U64)(U32)read_scalar(wave, &in->sources[BASE]) + in->immediate + bytes;
  if (descriptor[3] & ADD_THREAD_ID) return lanes;
  FOR_EACH_LANE(lane, lanes)
  if (read_lane(wave, &in->sources[ADDRESS], lane) + end > descriptor[2]) lanes &= ~(1ULL << lane);
  return lanes;
}

// Writes flat addresses for all lanes, and returns the lanes that use theirs.
INLINE U64 compute_addresses(const Wave *wave, const Instruction *in, I32 offset, unsigned lanes,
                             U64 *restrict addresses) {
  static const U32 ZEROS[MAX_LANES];
  const Operand *operand = &in->sources[ADDRESS];
  const U32 *low = operand->kind == OPERAND_VECTOR ? wave->vgpr[operand->reg] : ZEROS;
  U64 base = read_scalar(wave, &in->sources[BASE]), active = active_lanes(wave);
  U64 aperture = in->space == SPACE_LDS ? SHARED_APERTURE : in->space == SPACE_SCRATCH ? PRIVATE_APERTURE : 0;
  if (in->space == SPACE_BUFFER) {
    base = (read_pair(wave, in->mask_in.reg) & low_bits(48)) + (U32)base;
    if (wave->sgpr[in->mask_in.reg + 3] & ADD_THREAD_ID)
      aperture = PRIVATE_APERTURE, base /= lanes;
    else
      active = lanes_in_buffer(wave, in, in->operation->bytes);
  }
  if (aperture) {
    U32 start = (U32)base + offset;
    for (unsigned i = 0; i < lanes; i++) addresses[i] = aperture | (U32)(low[i] + start);
  } else {
    const U32 *high = operand->type == TYPE_U64 ? wave->vgpr[operand->reg + 1] : ZEROS;
    for (unsigned i = 0; i < lanes; i++) addresses[i] = (low[i] | (U64)high[i] << 32) + base + offset;
  }
  return active;
}

INLINE U64 lanes_inside(const U64 *addresses, unsigned lanes, U64 start, U64 last) {
  U64 outside = 0, inside = 0;
  for (unsigned i = 0; i < lanes; i++) outside |= (addresses[i] - start) | (last - (addresses[i] - start));
  if ((I64)outside >= 0) return ~0ULL;
  for (U64 i = 0; i < lanes; i++) inside |= (U64)(addresses[i] - start <= last) << i;
  return inside;
}

// Hardware picks a flat access's memory by the address in the registers, before it adds the instruction's offset.
static void check_aperture(const Wave *wave, U64 lanes, const U64 *addresses, I32 offset, U64 aperture) {
  FOR_EACH_LANE(lane, lanes)
  if ((addresses[lane] - offset) >> 32 << 32 != aperture)
    finding(wave, lane, "access outside any allocation", "flat address that only its offset of %d brings into %s",
            offset, aperture == SHARED_APERTURE ? "shared memory" : "the stack");
}

// `lanes` is a constant in each use, so that the loops become a few vector instructions.
INLINE void place_lanes(Wave *wave, const Instruction *in, AccessKind kind, I32 offset, unsigned lanes,
                        Places *places) {
  _Alignas(64) U64 addresses[MAX_LANES];

  places->lanes = compute_addresses(wave, in, offset, lanes, addresses);
  places->in_lds = places->in_scratch = places->in_fine_grained = 0;
  bool may_over_read = kind == ACCESS_READ && wave->block->launch->kernel->is_foreign;
  // Nearly always all lanes fall in the window of the first.
  for (U64 remaining = places->lanes; remaining;) {
    unsigned first = lowest_set(remaining);
    bool fine_grained = false;
    Window window;
    if (!may_over_read || !find_over_read(wave, in, addresses[first], &window))
      window = find_window(wave, in, first, addresses[first], kind, &fine_grained);
    U64 inside = remaining & lanes_inside(addresses, lanes, window.start, window.size - in->operation->bytes);
    if (in->space == SPACE_FLAT && offset && (window.start == SHARED_APERTURE || window.start == PRIVATE_APERTURE))
      check_aperture(wave, inside, addresses, offset, window.start);
    U64 shift = window.host - window.start;
    if (remaining != places->lanes)
      FOR_EACH_LANE(i, inside) places->host[i] = addresses[i] + shift + i * window.lane_stride;
    else if (window.lane_stride)
      for (U32 i = 0; i < lanes; i++) places->host[i] = addresses[i] + shift + i * (U32)window.lane_stride;
    else
      for (unsigned i = 0; i < lanes; i++) places->host[i] = addresses[i] + shift;
    if (window.start == SHARED_APERTURE) places->in_lds = inside;
    if (window.start == PRIVATE_APERTURE) places->in_scratch = inside;
    if (fine_grained) places->in_fine_grained |= inside;
    remaining &= ~inside;
  }
}

VECTORISED static void place_wave(Wave *wave, const Instruction *in, AccessKind kind, I32 offset, Places *places) {
  if (wave->lanes == MAX_LANES)
    place_lanes(wave, in, kind, offset, MAX_LANES, places);
  else
    place_lanes(wave, in, kind, offset, KERNEL_LANES, places);
  U64 visible = places->lanes & ~places->in_scratch;
  if (kind != ACCESS_WRITE && visible) note_load(wave, places->host[lowest_set(visible)]);
}

void find_places(Wave *wave, const Instruction *in, AccessKind kind, unsigned part, Places *places) {
  place_wave(wave, in, kind, part ? in->second_immediate : in->immediate, places);
}
