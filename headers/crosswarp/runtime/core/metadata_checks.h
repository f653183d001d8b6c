// Checks the note in which a code object describes its kernels, which is in MessagePack. See image_checks.h.
#pragma once
#include <crosswarp/runtime/core/images.h>

// Two lists hold the same names if the sums of these are equal. It is FNV-1a.
__CROSSWARP_COLD size_t __crosswarp_digest(const char *name, size_t length) {
  size_t digest = 0xcbf29ce484222325U;
  for (size_t i = 0; i < length; i++) digest = (digest ^ (unsigned char)name[i]) * 0x100000001b3U;
  return digest;
}

struct __crosswarp_item {
  const char *text; // Null unless it is a string.
  size_t length, children;
};

__CROSSWARP_API int __crosswarp_item_is(struct __crosswarp_item item, const char *text) {
  return item.text && item.length == __builtin_strlen(text) && !__builtin_memcmp(item.text, text, item.length);
}

// Reads one of the kinds of item that metadata has, and gives what follows it, or null.
__CROSSWARP_COLD const char *__crosswarp_read_item(struct __crosswarp_item *item, const char *at, const char *end) {
  const unsigned tag = (unsigned char)*at++;
  const int is_text = (tag >= 0xa0 && tag < 0xc0) || (tag >= 0xd9 && tag <= 0xdb),
            is_number = tag >= 0xcc && tag <= 0xd3;
  const int is_map = tag >> 4 == 8 || tag >> 1 == 0xde >> 1, is_array = tag >> 4 == 9 || tag >> 1 == 0xdc >> 1;
  size_t count = tag & (is_text ? 31 : 15), width = 0;
  if (tag >= 0xc4 && tag < 0xe0) {
    if (!is_text && !is_number && !is_map && !is_array) return NULL;
    width = is_number ? 1U << tag % 4 : is_text ? 1U << (tag - 0xd9) : 2U << tag % 2;
    if (width > (size_t)(end - at)) return NULL;
    for (count = 0; width; width--) count = count << 8 | (unsigned char)*at++;
  }
  item->text = is_text ? at : NULL;
  item->length = is_text ? count : 0;
  item->children = is_map ? 2 * count : is_array ? count : 0;
  return tag == 0xc0 || tag == 0xc1 || item->length > (size_t)(end - at) ? NULL : at + item->length;
}

// Adds the digest of each kernel's name to `kernels`. A map's keys are in order, so the last name before a symbol is
// that of its kernel.
__CROSSWARP_COLD int __crosswarp_metadata_is_sound(const char *at, const char *end, size_t *kernels) {
  struct __crosswarp_item key = {NULL, 0, 0}, name = key, item = key;
  int lists_kernels = 0;
  for (size_t left = 1; left; left += item.children - 1, key = item) {
    if (at == end || !(at = __crosswarp_read_item(&item, at, end))) return 0;
    lists_kernels |= __crosswarp_item_is(item, "amdhsa.kernels");
    if (__crosswarp_item_is(key, ".name")) name = item;
    if (!__crosswarp_item_is(key, ".symbol")) continue;
    if (!name.text || item.length != name.length + 3 || __builtin_memcmp(item.text, name.text, name.length) != 0 ||
        __builtin_memcmp(item.text + name.length, ".kd", 3) != 0)
      return 0;
    *kernels += __crosswarp_digest(item.text, item.length);
  }
  return lists_kernels && at == end;
}
