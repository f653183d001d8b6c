// Decodes the operands of vector arithmetic in all its encodings. A packed instruction becomes two plain ones.
#include "sim/isa/syntax.h"
#include "sim/isa/vector.h"
#include "sim/support/support.h"

static const Operand VCC = {.kind = OPERAND_SCALAR, .reg = REG_VCC}, SCC = {.kind = OPERAND_SCALAR, .reg = REG_SCC};

static bool is(const Syntax *syntax, const char *prefix) { return starts_with(syntax->mnemonic, prefix); }

static unsigned source_count(const Operation *operation) {
  unsigned count = 0;
  while (count < 3 && operation->sources[count] != TYPE_NONE) count++;
  return count;
}

// Before RDNA, the instructions that have a short encoding clear the upper half of a 16-bit result.
static Rest rest_of_result(const Syntax *syntax) {
  if (syntax->arguments[0].kind == ARGUMENT_SCALAR) return REST_ZERO;
  bool old = (syntax->had_suffix && !is(syntax, "v_mac_")) || strstr(syntax->mnemonic, "_legacy_");
  return gpu_is_cdna(syntax->gpu) && old ? REST_ZERO : REST_KEEP;
}

// Returns the number of arguments that are results, or -1.
static int decode_results(const Syntax *syntax, Instruction *in) {
  const Argument *next = syntax->arguments;
  if (in->operation->result != TYPE_NONE) {
    OperandKind kind = in->category == CATEGORY_SCALAR ? OPERAND_SCALAR : OPERAND_VECTOR;
    if (!register_operand(next++, kind, in->operation->result, &in->result)) return -1;
    in->result.rest = rest_of_result(syntax);
  }
  in->writes_exec = is(syntax, "v_cmpx_");
  if (is(syntax, "s_cmp_"))
    in->mask_out = SCC;
  else if (in->operation->flags & GIVES_MASK && (!in->writes_exec || gpu_is_cdna(syntax->gpu)) &&
           !register_operand(next++, OPERAND_SCALAR, TYPE_U64, &in->mask_out))
    return -1;
  return (int)(next - syntax->arguments);
}

// The mixed FMAs choose between a float and a half for each source.
static Type source_type(const Syntax *syntax, const Instruction *in, unsigned i) {
  Type type = in->operation->sources[i];
  return type == TYPE_MIXED && !(modifier_bits(syntax, "op_sel_hi", 0) >> i & 1) ? TYPE_F32 : type;
}

static bool decode_sources(const Syntax *syntax, Instruction *in, const Argument *arguments, unsigned given) {
  unsigned wanted = source_count(in->operation);
  if (in->operation->flags & TAKES_MASK) {
    in->mask_in = VCC;
    if (given == wanted + 1 && !scalar_source(&arguments[wanted], TYPE_U64, &in->mask_in)) return false;
    given -= given == wanted + 1;
  }
  if (given > wanted || given + 1 < wanted) return false;
  for (unsigned i = 0; i < wanted; i++)
    if (!source_operand(i < given ? &arguments[i] : syntax->arguments, source_type(syntax, in, i), &in->sources[i]))
      return false;
  return true;
}

static void select_field(const Syntax *syntax, const char *name, Operand *operand) {
  const char *field = modifier(syntax, name);
  if (!field) return;
  if (starts_with(field, "DWORD")) return;
  operand->bits = starts_with(field, "BYTE") ? 8 : 16;
  operand->shift = (field[strlen("BYTE_")] - '0') * operand->bits & 31;
}

static void decode_sdwa(const Syntax *syntax, Instruction *in) {
  select_field(syntax, "src0_sel", &in->sources[0]);
  select_field(syntax, "src1_sel", &in->sources[1]);
  select_field(syntax, "dst_sel", &in->result);
  const char *unused = modifier(syntax, "dst_unused");
  if (!unused) return;
  in->result.rest = starts_with(unused, "UNUSED_PRESERVE") ? REST_KEEP : REST_ZERO;
  if (starts_with(unused, "UNUSED_SEXT")) in->result.rest = REST_SIGN;
}

// op_sel has a bit for each source, then one for the result. False if it selects part of a whole register.
static bool select_halves(const Syntax *syntax, Instruction *in, unsigned given) {
  U8 list[8];
  unsigned length = modifier_list(syntax, "op_sel", list), selected = modifier_bits(syntax, "op_sel", 0);
  unsigned high = modifier_bits(syntax, "op_sel_hi", 7);
  unsigned negate_low = modifier_bits(syntax, "neg_lo", 0), negate_high = modifier_bits(syntax, "neg_hi", 0);
  if (in->operation->flags & TAKES_TABLE)
    in->immediate = modifier_number(syntax, "bitop3", (I32)negate_low), negate_low = 0;
  if ((length > given && list[length - 1]) || strstr(syntax->mnemonic, "_mixhi")) in->result.shift = 16;
  if (in->result.type == TYPE_U8) in->result.shift = 8 * (modifier_number(syntax, "byte_sel", (I32)selected >> 2) & 3);
  if (in->sources[0].type == TYPE_U8 && modifier(syntax, "byte_sel"))
    in->sources[0].shift = 8 * (modifier_number(syntax, "byte_sel", 0) & 3);

  for (unsigned i = 0; i < source_count(in->operation); i++) {
    Operand *source = &in->sources[i];
    if (type_is_pair(source->type)) {
      source->shift = selected >> i & 1 ? 16 : 0;
      source->high_shift = high >> i & 1 ? 16 : 0;
      source->flip ^= (negate_low >> i & 1) << 15 | (negate_high >> i & 1) << 31;
    } else if (source->bits == 16) {
      if (i < given ? selected >> i & 1 : in->result.shift) source->shift = 16;
    } else {
      if (i < given && selected >> i & 1 && in->operation->sources[i] != TYPE_MIXED) return false;
      if (negate_low >> i & 1) source->flip ^= 1U << 31;
    }
  }
  return !in->result.shift || in->result.bits < 32;
}

static void move_to_upper_half(Operand *operand) {
  if (operand->bits == 16)
    operand->shift = 16;
  else if (operand->kind == OPERAND_CONSTANT)
    operand->constant >>= 32;
  else
    operand->reg++;
}

static void select_packed(Instruction *in, unsigned upper, unsigned negate) {
  for (unsigned i = 0; i < source_count(in->operation); i++) {
    Operand *source = &in->sources[i];
    if (upper >> i & 1) move_to_upper_half(source);
    if (negate >> i & 1) source->flip ^= 1U << (source->bits - 1);
  }
}

static Instruction *add_second(Instruction *in) {
  Instruction *second = duplicate(in, sizeof *in);
  if (in->pattern) second->pattern = duplicate(in->pattern, sizeof *in->pattern);
  return in->second = second;
}

static void split_packed(const Syntax *syntax, Instruction *in) {
  in->result.rest = REST_KEEP;
  Instruction *second = add_second(in);
  move_to_upper_half(&second->result);
  select_packed(in, modifier_bits(syntax, "op_sel", 0), modifier_bits(syntax, "neg_lo", 0));
  select_packed(second, modifier_bits(syntax, "op_sel_hi", 7), modifier_bits(syntax, "neg_hi", 0));
}

// Here the first source makes the lower half of the result, and the second source the upper.
static bool split_by_source(const Syntax *syntax, Instruction *in) {
  unsigned upper = modifier_bits(syntax, "op_sel", 0);
  in->result.rest = REST_KEEP;
  if (syntax->count != 3 || !decode_sources(syntax, in, &syntax->arguments[1], 1)) return false;
  Instruction *second = add_second(in);
  if (!decode_sources(syntax, second, &syntax->arguments[2], 1)) return false;
  move_to_upper_half(&second->result);
  select_packed(in, upper, 0);
  select_packed(second, upper >> 1, 0);
  return true;
}

static bool split_swap(const Syntax *syntax, Instruction *in) {
  Instruction *second = add_second(in);
  bool valid = register_operand(&syntax->arguments[1], OPERAND_VECTOR, in->result.type, &second->result);
  second->result.rest = REST_KEEP;
  return valid && source_operand(&syntax->arguments[0], in->result.type, &second->sources[0]);
}

// Four sums of differences: the second pair starts two bytes further along the first source.
static bool split_quad(Instruction *in) {
  Instruction *second = add_second(in);
  second->result.reg += 2;
  second->sources[2].reg += 2;
  second->sources[0].shift = 16;
  return in->sources[2].kind == OPERAND_VECTOR;
}

static void mark_shortcuts(Instruction *in) {
  for (unsigned i = 0; i < source_count(in->operation); i++) {
    Operand *source = &in->sources[i];
    source->modified = source->shift || source->high_shift != 16 || source->bits < type_bits(source->type) ||
                       source->clear || source->flip || source->type == TYPE_F16 || source->type == TYPE_MIXED;
  }
  in->result.modified = in->clamp || in->scale != 1 || (in->result.kind != OPERAND_NONE && in->result.bits < 32);
  in->direct = !in->result.modified && !in->pattern && !in->second && in->category != CATEGORY_SCALAR;
}

static bool decode_operands(const Syntax *syntax, Instruction *in) {
  int results = decode_results(syntax, in);
  if (results < 0 || (unsigned)results > syntax->count || !decode_lane_pattern(syntax, in)) return false;
  if (is(syntax, "v_pk_mov_b32") || is(syntax, "v_cvt_pk_f16_f32")) return split_by_source(syntax, in);
  unsigned given = syntax->count - results;
  if (!decode_sources(syntax, in, syntax->arguments + results, given)) return false;
  if (is(syntax, "v_mqsad_u32")) return split_quad(in);
  if (is(syntax, "v_swap_")) return split_swap(syntax, in);
  if (is(syntax, "v_pk_")) return split_packed(syntax, in), true;
  decode_sdwa(syntax, in);
  return select_halves(syntax, in, given < source_count(in->operation) ? given : source_count(in->operation));
}

bool decode_vector(const Syntax *syntax, Instruction *in) {
  if (is(syntax, "s_") || is(syntax, "v_s_")) in->category = CATEGORY_SCALAR;
  in->clamp = modifier(syntax, "clamp") && type_is_float(in->operation->result);
  in->scale = (F32)modifier_number(syntax, "mul", 1) / (F32)modifier_number(syntax, "div", 1);
  if (in->scale != 1 && !type_is_float(in->operation->result)) return false;
  if (!decode_operands(syntax, in)) return false;
  mark_shortcuts(in);
  if (in->second) mark_shortcuts(in->second);
  return true;
}
