// Reads the options that only NVRTC has, or that it reads otherwise. nvcc's table translates the rest.
#include "loadable/compiler/options.h"
#include "toolchains/adapters/translate.h"
#include <regex.h>
#include <unistd.h>

typedef struct {
  Options options;
  Words for_table;
} Reading;

// These steer NVRTC itself, or allow what clang always does.
static const List IGNORED =
    LIST("-minimal", "--minimal", "-device-int128", "--device-int128", "-no-cache", "--no-cache", "-pch", "--pch",
         "-pch-verbose", "--pch-verbose", "-pch-messages", "--pch-messages", NULL);
static const List IGNORED_WITH_VALUE =
    LIST("-pch-dir", "--pch-dir", "-create-pch", "--create-pch", "-use-pch", "--use-pch",
         "-instantiate-templates-in-pch", "--instantiate-templates-in-pch", "-modify-stack-limit",
         "--modify-stack-limit", "-frandom-seed", "--frandom-seed", "-device-stack-protector",
         "--device-stack-protector", "-time", "--time", "-fdevice-time-trace", "--fdevice-time-trace", NULL);
static const List OWN_WITH_VALUE =
    LIST("-D", "--define-macro", "-U", "--undefine-macro", "-I", "--include-path", "-include", "--pre-include", "-arch",
         "--gpu-architecture", "-std", "--std", "-rdc", "--relocatable-device-code", "-builtin-move-forward",
         "--builtin-move-forward", "-builtin-initializer-list", "--builtin-initializer-list", NULL);

static bool truth_of(const char *name, const char *value) {
  if (!IS_ONE_OF(value, "true", "false")) die("'%s' is not a value of %s, which takes false, true", value, name);
  return equals(value, "true");
}

// NVIDIA's headers must not hide ours. Its folder may hold others too, such as CCCL's.
static void add_include_folder(Words *flags, const char *folder) {
  const bool is_nvidias =
      (!access(format("%s/cuda_runtime.h", folder), F_OK) || !access(format("%s/crt/host_defines.h", folder), F_OK)) &&
      access(format("%s/crosswarp", folder), F_OK);
  ADD(flags, is_nvidias ? "-idirafter" : "-I", folder);
}

static void set_architecture(Reading *reading, const char *name, const char *value) {
  regex_t form;
  if (regcomp(&form, "^(compute|sm|lto)_[0-9]{2,3}[af]?$", REG_EXTENDED | REG_NOSUB) ||
      regexec(&form, value, 0, NULL, 0))
    die("'%s' is not a value of %s, which takes one such as compute_80 or sm_80", value, name);
  reading->options.is_for_real_gpu = starts_with(value, "sm_");
  ADD(&reading->for_table, "-arch", value);
}

static void apply_value(Reading *reading, const char *name, const char *value) {
  Words *flags = &reading->options.flags;
  if (IS_ONE_OF(name, "-D", "--define-macro")) {
    ADD(flags, "-D", value);
  } else if (IS_ONE_OF(name, "-U", "--undefine-macro")) {
    ADD(flags, "-U", value);
  } else if (IS_ONE_OF(name, "-I", "--include-path")) {
    add_include_folder(flags, value);
  } else if (IS_ONE_OF(name, "-include", "--pre-include")) {
    ADD(flags, "-include", value);
  } else if (IS_ONE_OF(name, "-arch", "--gpu-architecture")) {
    set_architecture(reading, name, value);
  } else if (IS_ONE_OF(name, "-std", "--std")) {
    if (!IS_ONE_OF(value, "c++03", "c++11", "c++14", "c++17", "c++20", "c++23"))
      die("'%s' is not a value of %s, which takes c++03 to c++23", value, name);
    add(flags, format("-std=%s", equals(value, "c++03") ? "c++11" : value)); // Our headers need that much.
  } else if (IS_ONE_OF(name, "-rdc", "--relocatable-device-code")) {
    if (truth_of(name, value)) add(flags, "-D__CUDACC_RDC__=1");
  } else if (strstr(name, "builtin-") && !truth_of(name, value)) {
    add(flags, strstr(name, "move") ? "-D__CROSSWARP_NO_BUILTIN_MOVE" : "-D__CROSSWARP_NO_BUILTIN_LIST");
  }
}

static bool apply_switch(Options *options, const char *word) {
  if (IS_ONE_OF(word, "-default-device", "--device-as-default-execution-space"))
    return options->is_device_default = true;
  if (IS_ONE_OF(word, "-no-source-include", "--no-source-include")) return options->ignores_source_folder = true;
  if (IS_ONE_OF(word, "-fdevice-syntax-only", "--fdevice-syntax-only")) return options->checks_syntax_only = true;
  if (IS_ONE_OF(word, "-dlto", "--dlink-time-opt", "-gen-opt-lto", "--gen-opt-lto")) return options->is_for_lto = true;
  if (IS_ONE_OF(word, "-dc", "--device-c")) add(&options->flags, "-D__CUDACC_RDC__=1");
  return IS_ONE_OF(word, "-dc", "--device-c", "-dw", "--device-w");
}

// Gives how many words it took.
static size_t read_option(Reading *reading, const char *word, const char *following) {
  const char *name = format("%.*s", (int)strcspn(word, "="), word), *joined = strchr(word, '=');
  if (STARTS_WITH_ONE_OF(word, "-D", "-U", "-I") && word[2]) {
    apply_value(reading, format("%.2s", word), word + 2 + strspn(word + 2, " ="));
  } else if (is_in(name, OWN_WITH_VALUE) || is_in(name, IGNORED_WITH_VALUE)) {
    if (!joined && !following) die("%s needs a value", name);
    apply_value(reading, name, joined ? joined + 1 : following);
    return joined ? 1 : 2;
  } else if (!apply_switch(&reading->options, word) && !is_in(name, IGNORED) && *word) {
    // Clang's own flags are no options of NVRTC's, but for those of warnings and remarks.
    const size_t count = STARTS_WITH_ONE_OF(word, "-X", "-mllvm") && !starts_with(word, "-Xptxas")
                             ? 0
                             : words_of_option(word, following);
    if (!count && !equals(word, "-w") && !starts_with(word, "-Rpass")) die("unknown NVRTC option '%s'", word);
    ADD(&reading->for_table, word, count == 2 ? following : NULL);
    return count ? count : 1;
  }
  return 1;
}

Options read_options(const Message *request) {
  Words words = {0};
  for (Part part = {0}; next_part(request, &part);)
    if (part.tag == PART_OPTION) add(&words, part.bytes + strspn(part.bytes, " "));
  Reading reading = {0};
  for (size_t i = 0; i < words.count;) i += read_option(&reading, words.items[i], words.items[i + 1]);
  const Translation translated = translate(reading.for_table, AMD);
  if (translated.problems.count) die("%s", translated.problems.items[0]);
  add_words(&reading.options.flags, translated.flags);
  add_cuda_arch(&reading.options.flags, translated.archs);
  return reading.options;
}
