// usage: generate FIRST COUNT
// Prints random C kernels with no undefined behaviour. A kernel's number is its seed.
#include "sim/support/support.h"
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// In a form, $T is the type and $W an unsigned type that holds it; $B is its bits; @ is an expression of the type;
// <name> is an expression of that type; ? is a condition; # is a small number.
static const char *const INTEGER_FORMS[] = {"($W)@ + ($W)@",
                                            "($W)@ - ($W)@",
                                            "($W)@ * ($W)@",
                                            "@ & @",
                                            "@ | @",
                                            "@ ^ @",
                                            "~@",
                                            "@ & ~@",
                                            "-($W)@",
                                            "($W)@ << (<u32> & ($B - 1))",
                                            "@ >> (<u32> & ($B - 1))",
                                            "($W)@ << # % $B",
                                            "@ >> # % $B",
                                            "($W)@ * ($W)@ + ($W)@",
                                            "? ? @ : @",
                                            "__builtin_elementwise_min(@, @)",
                                            "__builtin_elementwise_max(@, @)",
                                            "(?)",
                                            "__builtin_elementwise_min(__builtin_elementwise_max(@, ($T)#), ($T)100)",
                                            "__builtin_elementwise_add_sat(@, @)",
                                            "__builtin_elementwise_sub_sat(@, @)",
                                            "<u8>",
                                            "<i8>",
                                            "<u16>",
                                            "<i16>",
                                            "<u32>",
                                            "<i32>",
                                            "<u64>",
                                            "<i64>",
                                            NULL};
static const char *const FLOAT_FORMS[] = {
    "@ + @", "@ - @", "@ * @", "@ / @", "-@", "@ * @ + @", "? ? @ : @", "__builtin_elementwise_abs(@)",
    "__builtin_elementwise_sqrt(@)", "__builtin_elementwise_floor(@)", "__builtin_elementwise_ceil(@)",
    "__builtin_elementwise_trunc(@)", "__builtin_elementwise_roundeven(@)",
    // One operand is never zero, since the minimum of two zeros may have either sign.
    "__builtin_elementwise_min(@, ($T)(($T)1 + __builtin_elementwise_abs(@)))",
    "__builtin_elementwise_max(@, ($T)(($T)1 + __builtin_elementwise_abs(@)))", "__builtin_elementwise_minimum(@, @)",
    "__builtin_elementwise_maximum(@, @)", "<f16>", "opaque(<f32>)", "<i16>", "<u8>", NULL};

#define FORMS(...)                                                                                                     \
  (const char *const[]) { __VA_ARGS__, NULL }

typedef struct {
  const char *name, *wide, *input, *output;
  unsigned bits;
  const char *const *common, *const *own;
} Type;

static const Type TYPES[] = {
    {"u8", "u32", "in->integers[%]", "%", 8, INTEGER_FORMS,
     FORMS("@ / divisor_u32(@)", "<u32> >> 8", "<u32> >> 24", "bytes[<u32> % 7]")},
    {"i8", "u32", "in->integers[%]", "%", 8, INTEGER_FORMS,
     FORMS("@ % divisor_i32(@)", "<u32> >> 16", "bytes[<u32> % 7]")},
    {"u16", "u32", "in->integers[%]", "%", 16, INTEGER_FORMS,
     FORMS("@ % divisor_u32(@)", "<u32> >> 16", "<u16x2>.y", "__builtin_bswap16(@)", "shorts[<u32> % 12]",
           "bits_of_f16(<f16>)", "bits_of_b16(<b16>)")},
    {"i16", "u32", "in->integers[%]", "%", 16, INTEGER_FORMS,
     FORMS("@ / divisor_i32(@)", "f16_to_i16(<f16>)", "<u16x2>.x", "shorts[<u32> % 12]")},
    {"u32", "u32", "in->integers[%]", "%", 32, INTEGER_FORMS,
     FORMS("@ / divisor_u32(@)", "@ % divisor_u32(@)", "@ / (# + 3)", "(u64)@ * @ >> 32",
           "(@ & 0xffffff) * (@ >> 8) + @", "__builtin_popcount(@)", "__builtin_clzg(@, 32)", "__builtin_ctzg(@, 32)",
           "__builtin_bitreverse32(@)", "__builtin_bswap32(@)", "__builtin_rotateleft32(@, @)", "(@ >> # % 24) & 0x1f",
           "(@ & 0xff00ff) | (@ & 0xff00ff00)", "(@ << 16) | (@ >> 16)", "f32_to_u32(<f32>)", "bits_of_f32(<f32>)",
           "<u64> >> 32", "__builtin_bit_cast(u32, <u16x2>)", "lanes[@ & 15]", "fold(@, @ & 3)",
           "(? ? fold : twice)(@, 2)", "(u32)<u8> * <u8> + (u32)<u8> * <u8> + @")},
    {"i32", "u32", "in->integers[%]", "%", 32, INTEGER_FORMS,
     FORMS("@ / divisor_i32(@)", "@ % divisor_i32(@)", "(i64)@ * @ >> 32", "(@ >> 8) * (i64)(@ >> 9)",
           "(i32)(<u32> << 7) >> 19", "f32_to_i32(<f32>)", "f64_to_i32(<f64>)", "__builtin_clrsb(@)",
           "__builtin_elementwise_abs(@ | 1)")},
    {"u64", "u64", "in->integers[%]", "%", 64, INTEGER_FORMS,
     FORMS("@ / divisor_u64(@)", "@ % divisor_u64(@)", "(u64)<u32> * <u32> + @", "(u128)@ * @ >> 64",
           "__builtin_popcountll(@)", "__builtin_clzg(@, 64)", "__builtin_ctzg(@, 64)", "__builtin_bitreverse64(@)",
           "f64_to_u64(<f64>)", "bits_of_f64(<f64>)", "<u128> >> 37", "longs[<u32> % 5]")},
    {"i64", "u64", "in->integers[%]", "%", 64, INTEGER_FORMS,
     FORMS("@ / divisor_i64(@)", "(u64)((i64)<i32> * <i32>) + @", "f32_to_i64(<f32>)", "<i32> % 1000")},
    {"u128", "u128", "in->integers[%]", "% ^ % >> 64", 128, NULL,
     FORMS("@ + @", "@ - @", "@ * <u32>", "@ << (<u32> & 127)", "@ >> (<u32> & 127)", "<i64>")},
    {"f16", NULL, "in->halves[%]", "bits_of_f16(%)", 16, FLOAT_FORMS,
     FORMS("fma_f16(@, @, @)", "opaque(__builtin_fmaf(@, <f32>, in->floats[#]))", "<f16x2>.y", "opaque_double(<f64>)",
           "<u16>")},
    {"b16", NULL, "in->floats[%]", "bits_of_b16(%)", 16, NULL,
     FORMS("opaque(opaque(@) + opaque(@))", "@ * @", "-@", "<f32>", "? ? @ : @")},
    {"f32", NULL, "in->floats[%]", "bits_of_f32(%)", 32, FLOAT_FORMS,
     FORMS("__builtin_fmaf(@, @, @)", "__builtin_fmaf(<f16>, <f16>, @)", "__builtin_ldexpf(@, <i8>)",
           "__builtin_frexpf(@, &(int){0})", "__builtin_copysignf(@, <i8>)", "__builtin_roundf(@)", "<f64>", "<b16>",
           "<i32>", "<u32>", "<i64>", "<u64>", "<f32x2>.y")},
    {"f64", NULL, "in->doubles[%]", "bits_of_f64(%)", 64, FLOAT_FORMS,
     FORMS("__builtin_fma(@, @, @)", "__builtin_ldexp(@, <i16>)", "__builtin_frexp(@, &(int){0})",
           "blend(<f32>, @, <i16>, <u8>)", "<i32>", "<u32>", "<i64>", "<u64>")},
    {"u16x2", NULL, "__builtin_bit_cast(u16x2, (u32)in->integers[%])", "__builtin_bit_cast(u32, %)", 32, NULL,
     FORMS("@ + @", "@ - @.yx", "@ * @ + @", "@ << (@ & 15)", "@ >> (@ & 15)", "__builtin_elementwise_max(@, @.xx)",
           "__builtin_elementwise_add_sat(@, @)", "(u16x2){<u16>, <u16>}")},
    {"f16x2", NULL, "(f16x2){in->halves[%], in->halves[255 - %]}", "bits_of_f16(%.x) << 16 | bits_of_f16(%.y)", 32,
     NULL,
     FORMS("@ + @", "@ - @.yx", "@ * @.yy", "-@", "(f16x2){<f16>, <f16>}",
           "__builtin_convertvector((f32x2){opaque(<f32>), opaque(<f32>)}, f16x2)")},
    {"f32x2", NULL, "(f32x2){in->floats[%], in->floats[255 - %]}", "bits_of_f32(%.x) << 32 | bits_of_f32(%.y)", 64,
     NULL, FORMS("@ + @", "@ - @.yx", "@ * @.xx", "__builtin_elementwise_fma(@, -@, @)", "(f32x2){<f32>, <f32>}")},
};

static const char *const CONDITIONS[] = {"<u8> > <u8>",
                                         "<i16> <= <i16>",
                                         "<u16> != <u16>",
                                         "<u32> < <u32>",
                                         "<i32> >= <i32>",
                                         "<u64> > <u64>",
                                         "<i64> < <i64>",
                                         "<u32> & 4",
                                         "<f16> < <f16>",
                                         "<f32> >= <f32>",
                                         "!(<f32> > <f32>)",
                                         "<f64> == <f64>",
                                         "<f64> < <f64>",
                                         "__builtin_isfinite(<f32>)",
                                         "__builtin_isnormal(<f64>)",
                                         "__builtin_isnan(<f16>)",
                                         "(<u8> & 1) && (<u16> & 2)",
                                         "(<u8> & 1) || <i32> < 0",
                                         NULL};

// Here ; is a statement, ` is a loop's counter, and \ is a semicolon.
static const char *const STATEMENTS[] = {"if (?) {;}",
                                         "if (?) {;} else {;}",
                                         "for (u32 ` = <u32> & 7\\ ` > 0\\ `--) {;;}",
                                         "for (u32 ` = 0\\ ` < 5\\ `++) {; if (?) break\\ ;}",
                                         "for (u32 ` = 0\\ ` < 3\\ `++) {if (?) continue\\ ;}",
                                         "switch (<u32> & 3) {case 0: ; break\\ case 1: ; default: ;}",
                                         "bytes[<u32> % 7] = <u8>\\",
                                         "shorts[<u32> % 12] = <u16>\\",
                                         "longs[<u32> % 5] ^= <u64>\\",
                                         "lanes[<u32> & 15] = <u32>\\",
                                         "scatter(shorts, <u32>, <u32>)\\",
                                         NULL};

enum { STATEMENT_COUNT = 8, MAX_DEPTH = 2, MAX_NESTING = 2 };

static uint64_t state;
static bool uniform; // Whether to use only values that all threads share, which run on the scalar unit.
static bool changed[COUNT(TYPES)];

static unsigned below(unsigned bound) { return next_random(&state) % bound; }

static const char *any_of(const char *const *forms) {
  unsigned count = 0;
  while (forms[count]) count++;
  return forms[below(count)];
}

static void print_with(const char *pattern, const char *text) {
  for (; *pattern; pattern++) *pattern == '%' ? fputs(text, stdout) : putchar(*pattern);
}

static const Type *type_at(const char *text) {
  for (const Type *type = TYPES; type < TYPES + COUNT(TYPES); type++)
    if (strncmp(text, type->name, strlen(type->name)) == 0 && text[strlen(type->name)] == '>') return type;
  return NULL;
}

static void print_leaf(const Type *type) {
  static const char *const CONSTANTS[] = {"0", "1", "2", "-1", "-4", "7", "64", "100", "255", "-3000", NULL};
  unsigned choice = below(8);
  char index[32];
  snprintf(index, sizeof index, uniform || choice == 1 ? "%u" : "(u8)(t + %u)", below(256));
  if (choice == 0)
    printf("(%s)%s", type->name, any_of(CONSTANTS));
  else if (!uniform && choice > 3 && changed[type - TYPES])
    printf("v_%s", type->name);
  else
    print_with(type->input, index);
}

static void print_form(const char *form, const Type *type, unsigned depth);

static void print_expression(const Type *type, unsigned depth) {
  bool was_uniform = uniform;
  uniform |= below(6) == 0;
  printf("((%s)(", type->name);
  if (depth >= MAX_DEPTH + (below(6) == 0))
    print_leaf(type);
  else
    print_form(any_of(type->common && below(5) < 3 ? type->common : type->own), type, depth + 1);
  fputs("))", stdout);
  uniform = was_uniform;
}

// Prints what the start of a form stands for, and returns the rest.
static const char *print_piece(const char *form, const Type *type, unsigned depth) {
  const Type *other = *form == '<' ? type_at(form + 1) : NULL;
  if (other) return print_expression(other, depth), form + strlen(other->name) + 2;
  if (strncmp(form, " ? ", 3) == 0) return fputs(" ? ", stdout), form + 3;
  if (*form == '$' && form[1] == 'B') return printf("%u", type->bits), form + 2;
  if (*form == '$') return fputs(form[1] == 'T' ? type->name : type->wide, stdout), form + 2;
  if (*form == '@')
    print_expression(type, depth);
  else if (*form == '#')
    printf("%u", below(64));
  else if (*form == '?')
    putchar('('), print_form(any_of(CONDITIONS), type, MAX_DEPTH), putchar(')');
  else
    putchar(*form);
  return form + 1;
}

static void print_form(const char *form, const Type *type, unsigned depth) {
  while (*form) form = print_piece(form, type, depth);
}

static void print_statement(unsigned nesting) {
  const Type *type = &TYPES[below(COUNT(TYPES))];
  if (nesting >= MAX_NESTING || below(3)) {
    // Each value goes into the checksum, since the next assignment may overwrite it.
    printf("  v_%s = ", type->name);
    print_expression(type, 0);
    fputs(";\n  sum = __builtin_rotateleft64(sum, 32) + (u64)(", stdout);
    char name[16];
    snprintf(name, sizeof name, "v_%s", type->name);
    print_with(type->output, name);
    fputs(");\n", stdout);
    changed[type - TYPES] = true;
    return;
  }
  for (const char *form = any_of(STATEMENTS); *form;) {
    if (*form == ';')
      print_statement(nesting + 1), form++;
    else if (*form == '`')
      printf("i%u", nesting), form++;
    else if (*form == '\\')
      fputs(";\n", stdout), form++;
    else
      form = print_piece(form, type, MAX_DEPTH);
  }
}

static void print_kernel(uint64_t number) {
  state = number;
  memset(changed, 0, sizeof changed);
  printf("\nKERNEL(kernel_%" PRIu64
         ") {\n  u32 t = THREAD;\n  u64 sum = 0, longs[5] = {t, 1, 2}, *out = all_outputs + t * OUTPUTS;\n",
         number);
  puts("  u8 bytes[7] = {1, 200, (u8)t};\n  u16 shorts[12] = {40000, (u16)t, 9};\n  u32x16 lanes = t;");
  for (size_t i = 0; i < COUNT(TYPES); i++) printf("  %s v_%s = 1;\n", TYPES[i].name, TYPES[i].name);
  for (unsigned i = 0; i < STATEMENT_COUNT; i++) print_statement(0);
  for (size_t i = 0; i < COUNT(TYPES); i++) {
    char name[16];
    snprintf(name, sizeof name, "v_%s", TYPES[i].name);
    if (changed[i]) printf("  out[%zu] = ", i + 2), print_with(TYPES[i].output, name), puts(";");
  }
  puts("  out[0] = sum;\n  out[1] = bytes[1] + shorts[2] + longs[3] + lanes[5];\n}");
}

int main(int count, char **arguments) {
  if (count != 3) return fputs("usage: generate FIRST COUNT\n", stderr), EXIT_USAGE;
  uint64_t first = strtoull(arguments[1], NULL, 10), end = first + strtoull(arguments[2], NULL, 10);
  puts("#include \"tests/sim/generated/kernel.h\"");
  for (uint64_t number = first; number < end; number++) print_kernel(number);
  return 0;
}
