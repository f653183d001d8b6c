// NVRTC's step: from a source and its headers in memory to the text that stands in for PTX.
#include "loadable/compiler/cache.h"
#include "loadable/compiler/header_map.h"
#include "loadable/compiler/options.h"
#include "toolchains/nvcc/clang.h"
#include "toolchains/nvcc/steps.h"
#include <libgen.h>

enum { MOST_HEADERS = 20000, MOST_EXPRESSIONS = 20000 };

static void add_words_of(Message *text, const char *words) { add_bytes(text, words, strlen(words)); }

// Messages and __FILE__ then have the program's name for the text, and its lines.
static Message named_text(const char *name, Part text) {
  static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
  if (text.size > LARGEST_TEXT) die("%s exceeds the limit of 256 MiB", name);
  Message named = {0};
  add_words_of(&named, "#line 1 \"");
  for (const unsigned char *at = (const unsigned char *)name; *at; at++)
    add_words_of(&named, format(*at < ' ' || strchr("\"\\?", *at) ? "\\%03o" : "%c", *at));
  add_words_of(&named, "\"\n");
  add_words_of(&named, starts_with(text.bytes, BYTE_ORDER_MARK) ? text.bytes + strlen(BYTE_ORDER_MARK) : text.bytes);
  return named;
}

// The plugin's save_module reads each function for the symbol that it names, and removes it.
static size_t add_expressions(Message *source, const Message *request) {
  size_t count = 0;
  add_words_of(source, "\n\n#line 1 \"name expressions\"\n");
  for (Part part = {0}; next_part(request, &part);) {
    if (part.tag != PART_EXPRESSION) continue;
    if (count == MOST_EXPRESSIONS) die("there are more name expressions than the limit of %d", MOST_EXPRESSIONS);
    add_words_of(source, format("extern \"C\" __attribute__((device)) const volatile void *__crosswarp_name_%zu() { "
                                "return (const volatile void *)(%s); }\n",
                                count++, part.bytes));
  }
  return count;
}

static Words flags_for_headers(const Message *request) {
  Words names = {0}, paths = {0}, flags = {0};
  const char *name = NULL;
  size_t count = 0;
  for (Part part = {0}; next_part(request, &part);) {
    if (part.tag == PART_NAME) name = part.bytes;
    if (part.tag != PART_HEADER || !name || !*name) continue;
    if (count++ == MOST_HEADERS) die("there are more headers than the limit of %d", MOST_HEADERS);
    const Message text = named_text(name, part);
    const char *path = write_file("header", text.bytes, text.size);
    // Clang looks for an absolute name in no map.
    if (*name == '/')
      ADD(&flags, "-Xclang", "-remap-file", "-Xclang", format("%s;%s", name, path));
    else
      add(&names, name), add(&paths, path);
  }
  const char *map = write_header_map(names, paths);
  ADD(&flags, "-iquote", map, "-I", map);
  return flags;
}

static Words command_for(const Job *job, const Options *options, const char *name) {
  Words command = clang_with(job->prefix, "nvrtc.cfg");
  ADD(&command, "--offload-arch=gfx942", "--cuda-device-only", "-O3", "-std=c++17", "-D__CROSSWARP_FOR_MODULE",
      format("-DCROSSWARP_CUDA_VERSION=%s", find_part(&job->request, PART_RELEASE).bytes), "-fdiagnostics-format=msvc",
      "-fno-show-column", "-fno-crash-diagnostics", "-Wno-unknown-pragmas", "-Wno-pragma-once-outside-header");
  if (options->is_device_default) add(&command, "-D__CROSSWARP_DEVICE_BY_DEFAULT");
  if (*setting("CROSSWARP_OPTIONS", ""))
    add(&command, format("-DCROSSWARP_OPTIONS=%s", setting("CROSSWARP_OPTIONS", "")));
  add_words(&command, flags_for_headers(&job->request));
  if (!options->ignores_source_folder) ADD(&command, "-iquote", dirname(format("%s", name)));
  add_words(&command, options->flags);
  return command;
}

static void note_lookups(Job *job, const char *list) {
  const Message paths = read_file(list);
  const char *own_folder = dirname(format("%s", list));
  for (const char *path = paths.bytes; path < paths.bytes + paths.size; path += strlen(path) + 1)
    if (!starts_with(path, own_folder)) add(&job->lookups, path);
}

static void add_outputs(Job *job, const Options *options, const char *path, size_t expression_count) {
  static const char LOWERED[] = "\n// lowered name: ";
  const Message text = read_file(path);
  add_part(&job->answer, PART_PTX, text.bytes, text.size);
  if (options->is_for_real_gpu) add_text(&job->answer, PART_CUBIN, "");
  if (options->is_for_lto) add_text(&job->answer, PART_LTO, "");
  for (const char *name = text.bytes; expression_count--;) {
    if (!(name = strstr(name, LOWERED)))
      die("the source hides its name expressions; close its comments and conditions");
    name += strlen(LOWERED);
    add_part(&job->answer, PART_LOWERED_NAME, name, strcspn(name, "\n"));
  }
}

void compile_source(Job *job) {
  job->failure = OUTCOME_BAD_OPTION;
  const Options options = read_options(&job->request);
  job->failure = OUTCOME_BROKEN;
  llvm_program("clang++");
  job->failure = OUTCOME_BAD_INPUT;
  const char *name = find_part(&job->request, PART_NAME).bytes;
  Message source = named_text(name, find_part(&job->request, PART_SOURCE));
  const size_t expression_count = add_expressions(&source, &job->request);
  if (options.is_device_default) add_words_of(&source, "__CROSSWARP_END_OF_SOURCE\n");
  Words command = command_for(job, &options, name);
  const char *lookups = temporary_file("lookups"), *module = temporary_file("module");
  ADD(&command, "-Xclang", "-add-plugin", "-Xclang", "crosswarp-lookups", "-Xclang", "-plugin-arg-crosswarp-lookups",
      "-Xclang", lookups, write_file("source", source.bytes, source.size));
  // Programs hash the text, so it must not depend on the temporary folder.
  ADD(&command, format("-cuid=%llx", (unsigned long long)hash_of(job->request.bytes, job->request.size)),
      format("-fdebug-prefix-map=%s/=", dirname(format("%s", module))));
  add_words(&command, save_module_flags(module, options.is_for_real_gpu && !options.is_for_lto));
  job->failure = OUTCOME_ERRORS;
  run_step(command);
  note_lookups(job, lookups);
  add_outputs(job, &options, module, expression_count);
}
