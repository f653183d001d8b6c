// What an instruction does to the 16 bytes at its address, and what the threads of a warp give each other.
#include "tests/ptx/model/run.h"
#include <string.h>

static uint64_t updated(Run *run, uint64_t r, Type type) {
  uint64_t s = run->b;
  if (type.kind == 'f') {
    uint64_t sum = 0;
    for (int i = 0; i < type.lanes; i++) sum |= add_floats(lane(r, type, i), lane(s, type, i), type) << i * type.bits;
    return sum;
  }
  if (has(run, "and")) return r & s;
  if (has(run, "or")) return r | s;
  if (has(run, "xor")) return r ^ s;
  if (has(run, "add")) return r + s;
  if (has(run, "inc")) return r >= s ? 0 : r + 1;
  if (has(run, "dec")) return r == 0 || r > s ? s : r - 1;
  if (has(run, "exch")) return s;
  if (has(run, "cas")) return r == s ? run->c : r;
  return (integer_of(r, type) < integer_of(s, type)) == has(run, "min") ? r : s;
}

static bool is_subnormal(uint64_t bits, Type type) {
  return flush(decode(bits, type), type) == 0 && decode(bits, type) != 0;
}

static void update(Run *run, Type type) {
  int bits = type.bits * type.lanes;
  uint64_t *cell = run->want.side, before = low_bits(*cell, bits), after = low_bits(updated(run, before, type), bits);
  *cell ^= before ^ after;
  if (is(run, "atom")) run->want.result[0] = before;
  if (type.kind == 'f') run->side_type = type;
  // An f32 sum in global memory may flush subnormals.
  if (type.kind == 'f' && type.bits == 32 && !has(run, "shared") && !has(run, "shared::cta"))
    run->side_unspecified = is_subnormal(before, type) || is_subnormal(run->b, type) || is_subnormal(after, type);
}

static void load(Run *run, Type type) {
  unsigned lanes = run->test->result.lanes;
  memcpy(run->want.result, run->want.side, (size_t)type.bits / 8 * lanes);
  if (lanes == 1 && type.bits < 64)
    run->want.result[0] = low_bits(integer_of(run->want.side[0], type), (int)run->test->result_register_bits);
}

bool model_memory(Run *run) {
  Type type = run->types[0];
  bool is_hint = is(run, "prefetch") || is(run, "prefetchu") || is(run, "applypriority") || is(run, "discard") ||
                 is(run, "createpolicy");
  bool is_access = is(run, "ld") || is(run, "ldu") || is(run, "st") || is(run, "atom") || is(run, "red");
  if (!is_hint && !is_access && !is(run, "fence") && !is(run, "membar")) return false;
  run->unspecified = is(run, "createpolicy");
  run->side_unspecified = is(run, "discard");
  if (!run->test->cell_type) return true;
  uint64_t *cell = run->want.side;
  cell[0] = model_input(run->test->cell_type, 0, run->thread);
  cell[1] = model_input("b64", CELL_POSITION, run->thread);
  if (is(run, "ld") || is(run, "ldu")) load(run, type);
  if (is(run, "atom") || is(run, "red")) update(run, type);
  if (is(run, "st")) {
    unsigned __int128 stored = whole_source(run, 1);
    memcpy(cell, &stored, (size_t)type.bits / 8 * run->test->sources[1].lanes);
  }
  return true;
}

static void shuffle(Run *run) {
  int own = (int)(run->thread % 32), b = (int)(run->b & 31), c = (int)(run->c & 31), segment = (int)(run->c >> 8 & 31);
  int highest = (own & segment) | (c & ~segment), lowest = own & segment;
  int j = has(run, "up") ? own - b : has(run, "down") ? own + b : has(run, "bfly") ? own ^ b : lowest | (b & ~segment);
  bool in_range = has(run, "up") ? j >= highest : j <= highest;
  run->want =
      (Outcome){{source_of(run, 0, run->thread - (unsigned)own + (unsigned)(in_range ? j : own)), 0}, {in_range, 0}};
}

static uint64_t reduce(Run *run, const uint64_t *values) {
  Run step = *run;
  uint64_t total = values[0];
  for (int i = 1; i < 32; i++) step.b = values[i], total = low_bits(updated(&step, total, run->types[0]), 32);
  return total;
}

bool model_warp(Run *run) {
  uint64_t *d = run->want.result, values[32], ballot = 0, peers = 0;
  if (is(run, "shfl")) return shuffle(run), true;
  if (is(run, "activemask")) return *d = UINT32_MAX, true;
  if (is(run, "elect"))
    return run->want.side[0] = run->thread % 32 == 0, true; // Any one lane will do; ours is the first.
  if (!is(run, "vote") && !is(run, "match") && !is(run, "redux")) return false;
  for (unsigned i = 0; i < 32; i++) {
    values[i] = source_of(run, 0, run->thread / 32 * 32 + i);
    ballot |= (uint64_t)(values[i] != 0) << i;
    peers |= (uint64_t)(values[i] == run->a) << i;
  }
  bool agree = peers == UINT32_MAX;
  if (is(run, "redux"))
    *d = reduce(run, values);
  else if (is(run, "match"))
    *d = has(run, "any") || (run->want.side[0] = agree) ? peers : 0;
  else
    *d = has(run, "ballot") ? ballot : has(run, "any") ? ballot != 0 : has(run, "all") ? ballot == UINT32_MAX : agree;
  return true;
}
