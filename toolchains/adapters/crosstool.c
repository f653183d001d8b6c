// Sorts the flags of a C++ compile, and puts them together again for the compiler that takes the file.
#include "toolchains/adapters/crosstool.h"
#include "toolchains/adapters/translate.h"
#include <ctype.h>

typedef struct {
  Words settings;
  bool is_cuda;
  Words host;    // Flags of a C++ compiler.
  Words options; // nvcc's.
  Words archs;   // Such as sm_80 for a GPU's code, and compute_80 for PTX.
  const char *source;
} Compile;

static Words values_of(const Compile *compile, const char *key) {
  Words values = {0};
  const char *prefix = format("%s ", key);
  for (size_t i = 0; i < compile->settings.count; i++)
    if (starts_with(compile->settings.items[i], prefix)) add(&values, after(compile->settings.items[i], prefix));
  return values;
}

static const char *value_of(const Compile *compile, const char *key) {
  const Words values = values_of(compile, key);
  return values.count ? values.items[0] : "";
}

// Takes "NAME=VALUE" or "NAME VALUE". Gives null if the word at `*at` is not that option.
static const char *take_value(List *at, const char *name) {
  if (equals(**at, name) && (*at)[1]) return *++*at;
  return starts_with(**at, name) ? after(after(**at, name), "=") : NULL;
}

// These are nvcc's long options without their dashes.
static void add_nvcc_options(Words *options, const char *text) {
  const Words words = split(text, " ");
  for (size_t i = 0; i < words.count; i++) {
    const char *word = equals(words.items[i], "relaxed-constexpr") ? "expt-relaxed-constexpr" : words.items[i];
    add(options, i ? word : format("--%s", word));
  }
}

static void sort_argument(Compile *compile, List *at) {
  const char *word = **at, *value = NULL;
  if (equals(word, "-xcuda"))
    compile->is_cuda = true;
  else if (equals(word, "-x") && (*at)[1] && equals((*at)[1], "cuda"))
    compile->is_cuda = true, ++*at;
  else if (equals(word, "-c") && (*at)[1])
    compile->source = *++*at;
  else if ((value = take_value(at, "-nvcc_options")))
    add_nvcc_options(&compile->options, value);
  else if ((value = take_value(at, "-Xcuda-ptxas")))
    ADD(&compile->options, "-Xptxas", value);
  else if ((value = take_value(at, "-Xcuda-fatbinary")))
    ADD(&compile->options, "-Xfatbin", value);
  else if ((value = after(word, "--cuda-gpu-arch=sm_")) || (value = after(word, "--offload-arch=sm_")))
    add(&compile->archs, format("sm_%s", value));
  else if ((value = after(word, "--cuda-include-ptx=sm_")))
    add(&compile->archs, format("compute_%s", value));
  else if (IS_ONE_OF(word, "-fcuda-flush-denormals-to-zero", "-fgpu-flush-denormals-to-zero"))
    add(&compile->options, "--ftz=true");
  else if (IS_ONE_OF(word, "-G", "-fgpu-rdc", "-fcuda-rdc"))
    add(&compile->options, equals(word, "-G") ? word : "-rdc=true");
  else if (!STARTS_WITH_ONE_OF(word, "--no-cuda-include-ptx=", "--cuda_log"))
    add(&compile->host, word);
}

// Such workspaces never show their host compiler's warning flags to nvcc, so their CUDA has not been written to pass
// them.
static Words host_flags_for_cuda(const Compile *compile) {
  Words kept = {0}, unfit = values_of(compile, "unfit");
  const bool keeps_warnings = equals(value_of(compile, "dialect"), "clang");
  for (size_t i = 0; i < compile->host.count; i++) {
    const char *flag = compile->host.items[i];
    const bool is_warning = starts_with(flag, "-W") && !STARTS_WITH_ONE_OF(flag, "-Wno-", "-Wa,", "-Wp,");
    if (unfit.count && equals(flag, *unfit.items))
      unfit.items++, unfit.count--;
    else if (keeps_warnings || !is_warning)
      add(&kept, flag);
  }
  return kept;
}

static void add_clang_archs(Words *command, Words archs) {
  add(command, "--no-cuda-include-ptx=all");
  for (size_t i = 0; i < archs.count; i++) {
    const char *number = archs.items[i] + strcspn(archs.items[i], "0123456789");
    const char *gpu = format("sm_%.*s", (int)strcspn(number, ","), number);
    add(command, format("--cuda-gpu-arch=%s", gpu));
    if (starts_with(archs.items[i], "compute_")) add(command, format("--cuda-include-ptx=%s", gpu));
  }
}

static void add_for_clang(Words *command, const Compile *compile, Vendor vendor, Words *problems) {
  Translation translated = translate(compile->options, vendor);
  const Words host = host_flags_for_cuda(compile);
  add_words(problems, translated.problems);
  add_host_flags(command, vendor == AMD ? without_toolkit_headers(host) : host);
  add_host_flags(command, translated.host);
  ADD(command, "-Xarch_device", "-O3");
  add_words(command, translated.flags);
  add_words(&translated.archs, compile->archs);
  if (!translated.archs.count) translated.archs = values_of(compile, "arch");
  if (vendor == AMD) add_cuda_arch(command, translated.archs);
  if (vendor == NVIDIA)
    add_clang_archs(command, translated.archs.count ? translated.archs : words_of(LIST("compute_80", NULL)));
  for (size_t i = 0; i + 1 < host.count; i++) // It stands for a hash of the source's absolute path.
    if (equals(host.items[i], "-o")) add(command, format("-cuid=%s", host.items[i + 1]));
}

// nvcc takes one level of escapes from the value of -Xcompiler as it splits that at commas, and a shell takes another.
static const char *escaped(const char *word) {
  char *text = format("%*s", (int)(4 * strlen(word)), ""), *end = text;
  for (; *word; word++) {
    const bool is_plain = isalnum((unsigned char)*word) || strchr("-_=./+:,", *word);
    if (!is_plain) end = stpcpy(end, "\\\\");
    if (*word == ',' || *word == '\\' || *word == '"') *end++ = '\\';
    *end++ = *word;
  }
  *end = 0;
  return text;
}

static void add_for_nvcc(Words *command, const Compile *compile, const char *host_compiler) {
  const Words host = host_flags_for_cuda(compile),
              archs = compile->archs.count ? compile->archs : values_of(compile, "arch");
  const char *standard = NULL;
  ADD(command, "-x", "cu", "-ccbin", host_compiler, "-Xcompiler=-fPIC");
  if (!is_in("--objdir-as-tempdir", compile->options.items)) add(command, "--objdir-as-tempdir");
  for (size_t i = 0; i < archs.count; i++)
    add(command, format("-gencode=arch=compute_%s,code=%s", strchr(archs.items[i], '_') + 1, archs.items[i]));
  for (size_t i = 0; i < host.count; i++) {
    const char *flag = host.items[i];
    if (starts_with(flag, "-std=") && strstr(flag, "++"))
      standard = format("-std=c%s", strstr(flag, "++"));
    else if (IS_ONE_OF(flag, "-o", "-MF") && i + 1 < host.count)
      ADD(command, flag, host.items[i + 1]), i++;
    else if (IS_ONE_OF(flag, "-MD", "-w"))
      add(command, flag);
    else
      ADD(command, "-Xcompiler", escaped(flag));
  }
  if (standard) add(command, standard);
  add_words(command, compile->options);
}

// Other build systems run a toolchain's compiler from folders of their own.
static const char *path_of(const Compile *compile, const char *program, const char *key) {
  const char *self = value_of(compile, "self"), *path = value_of(compile, key);
  if (*path == '/' || !ends_with(program, self)) return path;
  return format("%.*s%s", (int)(strlen(program) - strlen(self)), program, path);
}

Words crosstool_command(const char *settings, Words arguments, Words *problems) {
  const char *program = arguments.items[0];
  Compile compile = {.settings = split(settings, "\t")};
  Words command = {0};
  for (List at = arguments.items + 1; *at; at++) sort_argument(&compile, &at);
  if (!compile.is_cuda) {
    add(&command, path_of(&compile, program, "host"));
    add_list(&command, arguments.items + 1);
    return command;
  }
  if (!compile.source) add(problems, "-x cuda needs -c and a source");
  if (*value_of(&compile, "problem"))
    add(problems, format("%s %s", compile.source ? compile.source : "-x cuda", value_of(&compile, "problem")));
  const char *kind = value_of(&compile, "kind");
  add(&command, path_of(&compile, program, "compiler"));
  add_words(&command, values_of(&compile, "first"));
  if (equals(kind, "nvcc"))
    add_for_nvcc(&command, &compile, path_of(&compile, program, "host"));
  else
    add_for_clang(&command, &compile, equals(kind, "amd") ? AMD : NVIDIA, problems);
  add_words(&command, values_of(&compile, "last"));
  ADD(&command, "-c", compile.source);
  return command;
}
