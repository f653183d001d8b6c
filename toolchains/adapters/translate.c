// Translates nvcc's options by their table.
#include "toolchains/adapters/translate.h"
#include <stdlib.h>

typedef struct {
  const char *value; // Null for any.
  List flags;        // Null at the end.
} Meaning;

typedef struct {
  List names;
  enum { VALUE_NONE, VALUE_PLAIN, VALUE_LIST, VALUE_HOST, VALUE_ARCH } value;
  const Meaning *meanings[2]; // By vendor.
} Option;

#include "toolchains/adapters/table.inc"

static const Option *find_option(const char *name) {
  for (size_t i = 0; i < sizeof OPTIONS / sizeof *OPTIONS; i++)
    if (is_in(name, OPTIONS[i].names)) return &OPTIONS[i];
  return NULL;
}

static const Meaning *find_meaning(const Meaning *meaning, const char *value) {
  while (meaning->flags && meaning->value && !equals(meaning->value, value)) meaning++;
  return meaning->flags ? meaning : NULL;
}

static void add_meaning(Translation *done, const Meaning *meanings, const char *name, const char *value) {
  const Meaning *meaning = find_meaning(meanings, value);
  if (!meaning) {
    const char *values = meanings->value;
    while ((++meanings)->flags) values = format("%s, %s", values, meanings->value);
    add(&done->problems, format("'%s' is not a value of %s, which takes %s", value, name, values));
    return;
  }
  for (List flag = meaning->flags; *flag; flag++) {
    const char *gap = strstr(*flag, "{}");
    add(&done->flags, gap ? format("%.*s%s%s", (int)(gap - *flag), *flag, value, gap + 2) : *flag);
  }
}

// Splits the value of -Xcompiler as nvcc and its shell do.
static void add_host_options(Words *host, const char *value) {
  char *text = format("%s", value), *end = text;
  for (; *value; value++) {
    if (starts_with(value, "\\,"))
      *end++ = *++value;
    else if (*value != '"')
      *end++ = *value == ',' ? ' ' : *value;
  }
  *end = 0;
  add_words(host, split(text, " "));
}

static void apply(Translation *done, const Option *option, Vendor vendor, const char *name, const char *value) {
  if (option->value == VALUE_HOST) {
    add_host_options(&done->host, value);
  } else if (option->value == VALUE_ARCH) {
    add(&done->archs, value);
  } else {
    const Words items = option->value == VALUE_LIST ? split(value, ",") : words_of(LIST(value, NULL));
    for (size_t i = 0; i < items.count; i++) add_meaning(done, option->meanings[vendor], name, items.items[i]);
  }
}

// nvcc's -Werror takes kinds of its own, and any other is clang's.
static bool is_clang_werror(const char *name, const char *value) {
  if (!equals(name, "-Werror")) return false;
  return !value || !find_meaning(find_option(name)->meanings[AMD], format("%.*s", (int)strcspn(value, ","), value));
}

static const char *name_of(const char *word) { return format("%.*s", (int)strcspn(word, "="), word); }

static const Option *option_of(const char *word, const char *following) {
  const char *joined = strchr(word, '=');
  return is_clang_werror(name_of(word), joined ? joined + 1 : following) ? NULL : find_option(name_of(word));
}

size_t words_of_option(const char *word, const char *following) {
  const Option *option = option_of(word, following);
  const bool takes_next =
      option ? option->value != VALUE_NONE && !strchr(word, '=') : is_in(word, CLANG_FLAGS_WITH_VALUE);
  return takes_next && following ? 2 : option != NULL;
}

// Gives how many words it took.
static size_t translate_one(Translation *done, Vendor vendor, const char *word, const char *following) {
  const char *name = name_of(word), *joined = strchr(word, '=');
  const char *value = joined ? joined + 1 : following;
  const Option *option = option_of(word, following);
  if (option && option->value != VALUE_NONE) {
    if (value) apply(done, option, vendor, name, value);
    if (!value) add(&done->problems, format("%s needs a value", name));
    return joined ? 1 : 2;
  }
  if (following && is_in(word, CLANG_FLAGS_WITH_VALUE)) {
    ADD(&done->flags, word, following);
    return 2;
  }
  if (option && !joined)
    apply(done, option, vendor, name, "");
  else if (is_in(name, RDC_OPTIONS))
    add(&done->problems, format("%s needs a device link; use a cuda_library of rules_cuda with `rdc = True`", word));
  else if (starts_with(word, "-O"))
    add(&done->host, word);
  else if (starts_with_any(word, CLANG_PREFIXES))
    add(&done->flags, word);
  else
    add(&done->problems, format("unknown nvcc option '%s'; docs/nvcc-options.md lists the known ones", word));
  return 1;
}

Translation translate(Words options, Vendor vendor) {
  Translation done = {0};
  for (size_t i = 0; i < options.count;) i += translate_one(&done, vendor, options.items[i], options.items[i + 1]);
  if (vendor == AMD) done.flags = without_toolkit_headers(done.flags), done.host = without_toolkit_headers(done.host);
  return done;
}

void add_host_flags(Words *command, Words flags) {
  for (size_t i = 0; i < flags.count; i++) {
    const char *flag = flags.items[i];
    const bool is_value = i && is_in(flags.items[i - 1], CLANG_FLAGS_WITH_VALUE);
    if (starts_with_any(flag, HOST_ONLY_PREFIXES) && !starts_with_any(flag, LANGUAGE_PREFIXES) &&
        !starts_with(flag, "-mllvm") && !is_value)
      add(command, "-Xarch_host");
    add(command, flag);
  }
}

// The first number of "arch=compute_80,code=sm_86" is the one for which the source is compiled.
void add_cuda_arch(Words *command, Words archs) {
  long newest = 0;
  for (size_t i = 0; i < command->count; i++)
    if (starts_with(command->items[i], "-DCROSSWARP_CUDA_ARCH")) return;
  for (size_t i = 0; i < archs.count; i++) {
    const long number = strtol(archs.items[i] + strcspn(archs.items[i], "0123456789"), NULL, 10);
    if (number > newest && number <= LAST_PORTABLE_ARCH) newest = number;
  }
  if (newest) add(command, format("-DCROSSWARP_CUDA_ARCH=%ld0", newest));
}

static bool is_toolkit_folder(const char *folder) {
  if (!STARTS_WITH_ONE_OF(folder, "/usr/local/cuda/", "/usr/local/cuda-", "/opt/cuda/")) return false;
  const Words parts = split(folder, "/");
  const size_t last = parts.count - (equals(parts.items[parts.count - 1], "cccl") ? 2 : 1);
  return equals(parts.items[last], "include") && !strstr(folder, "/extras/");
}

Words without_toolkit_headers(Words flags) {
  Words kept = {0};
  for (size_t i = 0; i < flags.count; i++) {
    const char *folder = NULL;
    for (List option = LIST("-I", "-idirafter", "-iquote", "-isystem", NULL); *option && !folder; option++)
      folder = after(flags.items[i], *option);
    if (folder && !*folder && i + 1 < flags.count && is_toolkit_folder(flags.items[i + 1]))
      i++;
    else if (!folder || !is_toolkit_folder(folder))
      add(&kept, flags.items[i]);
  }
  return kept;
}
