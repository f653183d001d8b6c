// Turns a variable's initial value into bytes and addresses (PTX ISA, 5.4.3 and 5.4.4).
#include "plugin/ptx/syntax/items.h"
#include "plugin/ptx/syntax/types.h"
#include <string.h>

enum { MOST_EXTENTS = 16, ADDRESS_BYTES = 8, BYTE_MASK = 0xff };

typedef struct {
  Cursor *cursor;
  Initializer *value;
  const PtxType *type;
  uint64_t extents[MOST_EXTENTS + 1]; // A vector's lanes are the last. The first is 0 if the value is to tell it.
  unsigned rank;
  unsigned bytes_to_come; // Of an address that is given a byte at a time.
} Filling;

static void put(Filling *filling, uint64_t place, uint64_t bits) {
  Initializer *value = filling->value;
  const uint64_t size = filling->type->bits / 8, end = place + size;
  if (end > PTX_MAX_INITIAL_BYTES) {
    cursor_fail(filling->cursor, "an initial value is longer than the limit of 256 MiB");
    return;
  }
  if (end > value->capacity) {
    char *larger = arena_alloc(filling->cursor->arena, value->capacity = 2 * end);
    value->bytes = value->size ? memcpy(larger, value->bytes, value->size) : larger;
  }
  memcpy(value->bytes + place, &bits, size < sizeof bits ? size : sizeof bits);
  value->size = end;
}

static uint64_t bits_of(Filling *filling, Number number) {
  const PtxType *type = filling->type;
  const bool is_float = number.kind == NUMBER_F32 || number.kind == NUMBER_F64;
  const unsigned width = number.kind == NUMBER_F32 ? 32 : 64;
  if (!is_float && !is_float_type(type)) return number.bits;
  if (is_float && width == type->bits && !is_integer_type(type)) return number.bits;
  union {
    uint64_t bits;
    double wide;
    float narrow;
  } from = {number.bits}, to = {0};
  if (type->kind != TYPE_FLOAT || type->lanes > 1 || type->bits < 32)
    cursor_fail(filling->cursor, arena_format(filling->cursor->arena, "this can't be a value of .%s", type->name));
  const double value = !is_float ? (double)(int64_t)number.bits : width == 32 ? from.narrow : from.wide;
  if (type->bits == 32)
    to.narrow = (float)value;
  else
    to.wide = value;
  return to.bits;
}

static bool is_at_address(const Cursor *cursor) {
  return cursor->token.kind == TOKEN_NAME && !token_is(&cursor->token, TOKEN_NAME, "WARP_SZ");
}

// A generic address of global or constant memory is the same number as its address there.
static Relocation parse_address(Cursor *cursor, uint64_t place) {
  Relocation address = {place, cursor_take(cursor, TOKEN_NAME, "a name"), 0};
  if (!strcmp(address.name, "generic") && cursor_accept(cursor, "(")) {
    address.name = cursor_take(cursor, TOKEN_NAME, "a name");
    cursor_expect(cursor, ")");
  }
  if (cursor_at(cursor, "+") || cursor_at(cursor, "-"))
    address.offset = (int64_t)cursor_integer(cursor, ptx_parse_expression(cursor));
  return address;
}

static void add_relocation(Filling *filling, Relocation address) {
  Initializer *value = filling->value;
  value->relocations = arena_grow(filling->cursor->arena, value->relocations, value->relocation_count, sizeof address);
  value->relocations[value->relocation_count++] = address;
}

// MASK(VALUE) is one byte of the value. A packed structure has its addresses so.
static uint64_t parse_masked(Filling *filling, uint64_t place, uint64_t mask) {
  Cursor *cursor = filling->cursor;
  const unsigned byte = mask ? (unsigned)__builtin_ctzll(mask) / 8 : 0;
  if (mask != (uint64_t)BYTE_MASK << 8 * byte) cursor_fail(cursor, "a mask must pick one byte");
  if (!is_at_address(cursor)) return (cursor_integer(cursor, ptx_parse_expression(cursor)) & mask) >> 8 * byte;
  const Relocation address = parse_address(cursor, place - byte);
  if (!byte && !filling->bytes_to_come) add_relocation(filling, address), filling->bytes_to_come = ADDRESS_BYTES;
  const Initializer *value = filling->value;
  const Relocation *open = filling->bytes_to_come ? &value->relocations[value->relocation_count - 1] : NULL;
  if (open && filling->type->bits == 8 && byte == ADDRESS_BYTES - filling->bytes_to_come &&
      open->place == address.place && open->offset == address.offset && !strcmp(open->name, address.name))
    filling->bytes_to_come--;
  else
    cursor_fail(cursor, "the bytes of an address must all be given, in order");
  return 0;
}

static void parse_element(Filling *filling, uint64_t place) {
  Cursor *cursor = filling->cursor;
  uint64_t bits = 0;
  if (is_at_address(cursor)) {
    if (filling->type->bits != 8 * ADDRESS_BYTES) cursor_fail(cursor, "an address needs a type of 64 bits");
    add_relocation(filling, parse_address(cursor, place));
  } else {
    const Number number = ptx_parse_expression(cursor);
    const bool is_mask = cursor_accept(cursor, "(");
    bits = is_mask ? parse_masked(filling, place, number.bits) : bits_of(filling, number);
    if (is_mask) cursor_expect(cursor, ")");
  }
  put(filling, place, bits);
}

// Gives how many elements the list has.
static uint64_t parse_value(Filling *filling, unsigned depth, uint64_t place) {
  Cursor *cursor = filling->cursor;
  if (depth == filling->rank) return parse_element(filling, place), 1;
  uint64_t stride = filling->type->bits / 8, count = 0;
  for (unsigned i = depth + 1; i < filling->rank; i++) stride *= filling->extents[i];
  cursor_expect(cursor, "{");
  while (!cursor->error && !cursor_accept(cursor, "}")) {
    if (count) cursor_expect(cursor, ",");
    if (count && count == filling->extents[depth]) cursor_fail(cursor, "there are more values than elements");
    parse_value(filling, depth + 1, place + stride * count++);
  }
  return count;
}

void ptx_parse_extents_and_value(Cursor *cursor, Item *variable) {
  Declaration *declaration = &variable->declaration;
  Filling filling = {cursor, &variable->initializer, ptx_type(declaration->type), {0}, 0, 0};
  uint64_t length = 1;
  while (cursor_accept(cursor, "[")) {
    if (filling.rank == MOST_EXTENTS) {
      cursor_fail(cursor, "an array has more dimensions than the limit of 16");
      return;
    }
    const bool is_open = !filling.rank && cursor_at(cursor, "]");
    const uint64_t extent = is_open ? 0 : cursor_size(cursor, ptx_parse_expression(cursor));
    variable->lacks_size |= is_open;
    length = cursor_size(cursor, (Number){NUMBER_UNSIGNED, is_open ? 1 : length * extent});
    filling.extents[filling.rank++] = extent;
    cursor_expect(cursor, "]");
  }
  declaration->length = filling.rank ? length : 0;
  if (declaration->lanes > 1) filling.extents[filling.rank++] = declaration->lanes;
  if (!cursor_accept(cursor, "=")) return;
  if (!strcmp(declaration->space, "shared") || variable->linkage == LINKAGE_EXTERN)
    cursor_fail(cursor, "a shared or extern variable can't have an initial value");
  const uint64_t count = parse_value(&filling, 0, 0);
  if (filling.bytes_to_come) cursor_fail(cursor, "the bytes of an address must all be given, in order");
  if (variable->lacks_size) declaration->length = cursor_size(cursor, (Number){NUMBER_UNSIGNED, length * count});
  variable->lacks_size = false;
}
