// Device printf. The host formats a message that holds the format and then a word for each argument.
//
// HIP loses its place in the message after a string that is padded or cut. So the text of each %s goes into the format,
// and only numbers are left as arguments.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

uint64_t __ockl_printf_begin(uint64_t version);
uint64_t __ockl_printf_append_args(uint64_t message, uint32_t count, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t,
                                   uint64_t, uint64_t, uint32_t is_last);

typedef const __attribute__((address_space(5))) uint64_t Argument;

enum { PACKET_WORDS = 7, PACKET_BYTES = PACKET_WORDS * sizeof(uint64_t) };

typedef struct {
  uint64_t handle, words[PACKET_WORDS];
  unsigned bytes;
} Message;

static void send(Message *message, bool is_last) {
  const uint64_t *words = message->words;
  message->handle = __ockl_printf_append_args(message->handle, message->bytes / sizeof *words, words[0], words[1],
                                              words[2], words[3], words[4], words[5], words[6], is_last);
  message->bytes = 0;
}

static __attribute__((noinline)) void put(Message *message, char byte) {
  if (message->bytes == PACKET_BYTES) send(message, false);
  ((char *)message->words)[message->bytes++] = byte;
}

// One conversion of a format, which lies between `start` and `end`.
typedef struct {
  const char *start, *end;
  int width, precision; // A negative width pads on the right. A negative precision is none.
  unsigned arguments;
  char letter; // 0 if this is no conversion that CUDA knows, or its arguments are missing.
  bool is_wide;
} Conversion;

static bool is_among(char letter, const char *letters) {
  while (*letters && *letters != letter) letters++;
  return *letters;
}

static int read_number(Conversion *conversion, Argument *arguments, unsigned count) {
  if (*conversion->end == '*') {
    conversion->end++;
    return conversion->arguments++ < count ? (int)arguments[conversion->arguments - 1] : 0;
  }
  unsigned number = 0;
  for (; *conversion->end >= '0' && *conversion->end <= '9'; conversion->end++)
    number = number * 10 + (*conversion->end - '0');
  return (int)number;
}

static __attribute__((noinline)) Conversion read_conversion(const char *percent, Argument *arguments, unsigned count) {
  Conversion conversion = {.start = percent, .end = percent + 1, .precision = -1};
  bool pads_right = false;
  for (; is_among(*conversion.end, "-+ #0'"); conversion.end++) pads_right |= *conversion.end == '-';
  conversion.width = read_number(&conversion, arguments, count);
  if (pads_right && conversion.width > 0) conversion.width = -conversion.width;
  if (*conversion.end == '.') conversion.end++, conversion.precision = read_number(&conversion, arguments, count);
  for (; is_among(*conversion.end, "hlLqjzt"); conversion.end++) conversion.is_wide |= *conversion.end == 'l';
  conversion.arguments += *conversion.end != '%';
  if (!is_among(*conversion.end, "%diouxXfFeEgGaAcspn") || conversion.arguments > count)
    return (Conversion){.start = percent, .end = percent + 1};
  conversion.letter = *conversion.end++;
  return conversion;
}

static bool is_for_host(const Conversion *conversion) {
  return conversion->letter && !is_among(conversion->letter, "%sn");
}

static void put_string(Message *message, const Conversion *conversion, const char *text) {
  static const char NO_TEXT[] = "(null)";
  const size_t step = text && conversion->is_wide ? sizeof(__WCHAR_TYPE__) : 1;
  if (!text) text = (unsigned)conversion->precision < sizeof NO_TEXT - 1 ? "" : NO_TEXT;
  int length = 0;
  while (length != conversion->precision && text[length * step]) length++;
  const int before = conversion->width > length ? conversion->width - length : 0;
  for (int i = -before; i < length || i < -conversion->width; i++) {
    const char byte = i >= 0 && i < length ? text[i * step] : (char)' ';
    if (byte == '%') put(message, '%');
    put(message, byte);
  }
}

static void put_conversion(Message *message, const Conversion *conversion, Argument *arguments) {
  if (is_for_host(conversion)) {
    // On the device a long double is a double.
    for (const char *at = conversion->start; at != conversion->end; at++) put(message, *at == 'L' ? (char)'l' : *at);
  } else if (conversion->letter == 's') {
    put_string(message, conversion, (const char *)arguments[conversion->arguments - 1]);
  } else if (conversion->letter != 'n') {
    put(message, '%');
    put(message, '%');
  }
}

// Returns the number of arguments that the format took, as in CUDA.
__attribute__((noinline, cold)) int __crosswarp_printf(const char *format, Argument *arguments, unsigned count) {
  if (!format) return -1;
  Message message = {.handle = __ockl_printf_begin(0)};
  unsigned taken = 0;
  for (const char *at = format; *at;) {
    if (*at != '%') {
      put(&message, *at++);
      continue;
    }
    const Conversion conversion = read_conversion(at, arguments + taken, count - taken);
    put_conversion(&message, &conversion, arguments + taken);
    taken += conversion.arguments, at = conversion.end;
  }
  do put(&message, 0);
  while (message.bytes % sizeof(uint64_t));

  taken = 0;
  for (const char *at = format; *at;) {
    if (*at++ != '%') continue;
    const Conversion conversion = read_conversion(at - 1, arguments + taken, count - taken);
    for (size_t byte = 0; is_for_host(&conversion) && byte < conversion.arguments * sizeof(uint64_t); byte++)
      put(&message, (char)(arguments[taken + byte / sizeof(uint64_t)] >> byte % sizeof(uint64_t) * 8));
    taken += conversion.arguments, at = conversion.end;
  }
  send(&message, true);
  return (int)taken;
}

static bool takes_eight_bytes(const Conversion *conversion) {
  bool is_long = is_among(conversion->letter, "fFeEgGaAspn");
  for (const char *at = conversion->start; at != conversion->end; at++) is_long |= is_among(*at, "lLqjzt");
  return is_long && conversion->letter != 'c';
}

// PTX's system call. Its arguments lie in memory, each at its own alignment.
int __crosswarp_ptx_vprintf(uint64_t format, uint64_t list) {
  enum { MOST_ARGUMENTS = 32 }; // As in CUDA.
  uint64_t words[MOST_ARGUMENTS] = {0};
  unsigned count = 0;
  for (const char *at = (const char *)format; at && list && *at;) {
    if (*at++ != '%') continue;
    const Conversion conversion = read_conversion(at - 1, (Argument *)words, MOST_ARGUMENTS - count);
    for (unsigned left = conversion.arguments; left; left--) {
      const uint64_t size = left == 1 && takes_eight_bytes(&conversion) ? 8 : 4;
      list = ((list + size - 1) & -size) + size;
      words[count++] = size == 8 ? ((const uint64_t *)list)[-1] : ((const uint32_t *)list)[-1];
    }
    at = conversion.end;
  }
  return __crosswarp_printf((const char *)format, (Argument *)words, count);
}
