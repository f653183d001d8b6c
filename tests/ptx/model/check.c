// Runs the model for each thread, and compares.
#include "tests/ptx/model/run.h"
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Type type_named(const char *name) {
  static const Type SPECIAL[] = {
      {"pred", 'p', 1, 1, 0, 0},   {"f16", 'f', 16, 1, 5, 10},   {"f16x2", 'f', 16, 2, 5, 10},
      {"bf16", 'f', 16, 1, 8, 7},  {"bf16x2", 'f', 16, 2, 8, 7}, {"f32", 'f', 32, 1, 8, 23},
      {"f64", 'f', 64, 1, 11, 52}, {"tf32", 'f', 19, 1, 8, 10},  {"e4m3x2", 'f', 8, 2, 4, 3},
      {"e5m2x2", 'f', 8, 2, 5, 2},
  };
  for (size_t i = 0; i < sizeof SPECIAL / sizeof *SPECIAL; i++)
    if (name[0] == SPECIAL[i].name[0] && !strcmp(name, SPECIAL[i].name)) return SPECIAL[i];
  if (!strchr("bus", name[0]) || name[1] < '1' || name[1] > '9' || (name[2] == 'e')) return (Type){0};
  return (Type){name, name[0], atoi(name + 1), strchr(name, 'x') ? 2 : 1, 0, 0};
}

bool is(const Run *run, const char *opcode) { return !strcmp(run->opcode, opcode); }

bool has(const Run *run, const char *modifier) {
  size_t length = strlen(modifier);
  for (const char *at = run->modifiers; (at = strstr(at + 1, modifier));)
    if (at[-1] == '.' && at[length] == '.') return true;
  return false;
}

uint64_t low_bits(Wide value, int bits) {
  return bits >= 64 ? (uint64_t)value : (uint64_t)value & ((UINT64_C(1) << bits) - 1);
}

Wide integer_of(uint64_t bits, Type type) {
  Wide value = low_bits(bits, type.bits);
  return type.kind == 's' && value >> (type.bits - 1) ? value - ((Wide)1 << type.bits) : value;
}

Wide clamp_to(Wide value, int bits, bool is_signed) {
  Wide top = ((Wide)1 << (bits - is_signed)) - 1, bottom = is_signed ? -top - 1 : 0;
  return value > top ? top : value < bottom ? bottom : value;
}

uint64_t lane(uint64_t bits, Type type, int index) { return low_bits(bits >> index * type.bits, type.bits); }

bool order_holds(const Run *run, int order) {
  // The outcomes that satisfy each: less, equal, greater, unordered.
  static const char *const TABLE[][2] = {
      {"eq", "0100"},  {"ne", "1010"},  {"lt", "1000"},  {"le", "1100"},  {"gt", "0010"},  {"ge", "0110"},
      {"lo", "1000"},  {"ls", "1100"},  {"hi", "0010"},  {"hs", "0110"},  {"equ", "0101"}, {"neu", "1011"},
      {"ltu", "1001"}, {"leu", "1101"}, {"gtu", "0011"}, {"geu", "0111"}, {"num", "1110"}, {"nan", "0001"},
  };
  size_t row = 0;
  while (!has(run, TABLE[row][0])) row++;
  return TABLE[row][1][order + 1] == '1';
}

uint64_t source_of(const Run *run, unsigned source, unsigned thread) {
  const CaseOperand *operand = &run->test->sources[source];
  if (!operand->type || operand->is_constant) return operand->constant;
  return model_input(operand->type, source, thread) ^ (operand->negated && operand->type[0] == 'p');
}

static bool lane_is_allowed(const Run *run, uint64_t got, int index) {
  Type type = run->result_type;
  uint64_t want = lane(run->want.result[0], type, index);
  Real value = decode(got, type), exact = run->approximate ? run->exact[index] : decode(want, type);
  if (isnan(exact)) return run->exact_nan ? got == want : isnan(value);
  if (got == want || !run->approximate) return got == want;
  return exact != 0 && fabsl(value - exact) <= run->tolerance[index];
}

static bool side_is_allowed(const Run *run, const Outcome *got) {
  Type type = run->side_type;
  uint64_t difference = got->side[0] ^ run->want.side[0];
  for (int i = 0; i < type.lanes; i++)
    if (isnan(decode(lane(got->side[0], type, i), type)) && isnan(decode(lane(run->want.side[0], type, i), type)))
      difference &= ~(low_bits(-1, type.bits) << i * type.bits);
  return run->side_unspecified || (!difference && got->side[1] == run->want.side[1]);
}

static bool is_allowed(const Run *run, const Outcome *got) {
  if (!side_is_allowed(run, got)) return false;
  if (run->unspecified || !memcmp(got->result, run->want.result, sizeof got->result)) return true;
  Type type = run->result_type;
  if (type.kind != 'f' || got->result[0] != low_bits(got->result[0], type.bits * type.lanes)) return false;
  for (int i = 0; i < type.lanes; i++)
    if (!lane_is_allowed(run, lane(got->result[0], type, i), i)) return false;
  return true;
}

static void read_spelling(Run *run, char *words) {
  (void)snprintf(run->opcode, sizeof run->opcode, "%s", strtok(words, "."));
  (void)snprintf(run->modifiers, sizeof run->modifiers, "%s.", run->test->spelling + strlen(run->opcode));
  int count = 0;
  for (const char *word; (word = strtok(NULL, "."));)
    if (count < 3 && type_named(word).kind) run->types[count++] = type_named(word);
}

unsigned model_check(const Case *test, const Outcome *outcomes) {
  static bool (*const PARTS[])(Run *) = {model_conversion, model_comparison, model_memory, model_warp,
                                         model_video,      model_float,      model_integer};
  enum { PART_COUNT = sizeof PARTS / sizeof *PARTS };
  Run start = {.test = test};
  char words[sizeof start.modifiers];
  (void)snprintf(words, sizeof words, "%s", test->spelling);
  read_spelling(&start, words);
  unsigned wrong = 0, part = 0;
  for (unsigned t = 0; t < THREADS; t++) {
    Run run = start;
    run.thread = t;
    uint64_t *sources[] = {&run.a, &run.b, &run.c, &run.d, &run.e};
    for (unsigned i = 0; i < 5; i++) *sources[i] = source_of(&run, i, t);
    while (part < PART_COUNT && !PARTS[part](&run)) part++;
    if (part == PART_COUNT) return printf("%s: the model does not know it\n", test->spelling), THREADS;
    const Outcome *got = &outcomes[t], *want = &run.want;
    if (is_allowed(&run, got) || wrong++ >= 2) continue;
    printf("%s on %#" PRIx64 ", %#" PRIx64 ", %#" PRIx64 ", %#" PRIx64 " in thread %u gives %#" PRIx64 " (%#" PRIx64
           "), not %#" PRIx64 " (%#" PRIx64 ")\n",
           test->spelling, run.a, run.b, run.c, run.d, t, got->result[0], got->side[0], want->result[0], want->side[0]);
  }
  return wrong;
}
