// Reads the options that choose steps and files. The table that Bazel and CMake share translates all the others.
#include "toolchains/nvcc/request.h"
#include "toolchains/nvcc/quoting.h"

typedef struct {
  Request request;
  Words options, host;
  const char *relocatable;
  bool forwards_to_compiler, forwards_to_linker;
} Reading;

typedef struct {
  const char *name, *long_name;
  Phase phase;
  bool *sets;
  // The rest take a value: one word, or a list whose items get a prefix.
  const char **value;
  Words *list;
  Words (*split)(const char *);
  const char *prefix;
} Option;

static Reading reading;
static Request *const request = &reading.request;

// clang-format off
static const Option OPTIONS[] = {
    {"-link", "--link", .phase = PHASE_LINK},
    {"-run", "--run", .phase = PHASE_RUN},
    {"-lib", "--lib", .phase = PHASE_LIBRARY},
    {"-dlink", "--device-link", .phase = PHASE_DEVICE_LINK},
    {"-c", "--compile", .phase = PHASE_OBJECT},
    {"-dw", "--device-w", .phase = PHASE_OBJECT},
    {"-dc", "--device-c", .phase = PHASE_OBJECT, .sets = &reading.request.is_relocatable},
    {"-fatbin", "--fatbin", .phase = PHASE_FATBIN},
    {"-cubin", "--cubin", .phase = PHASE_CUBIN},
    {"-ptx", "--ptx", .phase = PHASE_PTX},
    {"-fsyntax-only", "-fdevice-syntax-only", .phase = PHASE_SYNTAX},
    {"-E", "--preprocess", .phase = PHASE_PREPROCESS},
    {"-M", "--generate-dependencies", .phase = PHASE_DEPENDENCIES},
    {"-MM", "--generate-nonsystem-dependencies", .phase = PHASE_DEPENDENCIES},
    {"-MD", "--generate-dependencies-with-compile", .phase = PHASE_LINK},
    {"-MMD", "--generate-nonsystem-dependencies-with-compile", .phase = PHASE_LINK},
    {"-arch-ls", "--list-gpu-arch", .phase = PHASE_LIST_ARCHS},
    {"-code-ls", "--list-gpu-code", .phase = PHASE_LIST_CODES},
    {"-V", "--version", .phase = PHASE_VERSION},
    {"-h", "--help", .phase = PHASE_HELP},
    {"-MP", "--generate-dependency-targets", .sets = &reading.request.adds_phony_targets},
    {"-shared", "--shared", .sets = &reading.request.is_shared},
    {"-nodlink", "--no-device-link", .sets = &reading.request.skips_device_link},
    {"-dryrun", "--dryrun", .sets = &reading.request.manner.is_dry},
    {"-v", "--verbose", .sets = &reading.request.manner.is_verbose},
    {"-keep", "--keep", .sets = &reading.request.manner.keeps},
    {"-save-temps", "--save-temps", .sets = &reading.request.manner.keeps},
    {"-forward-unknown-to-host-linker", "--forward-unknown-to-host-linker", .sets = &reading.forwards_to_linker},
    {"-forward-unknown-to-host-compiler", "--forward-unknown-to-host-compiler", .sets = &reading.forwards_to_compiler},
    {"-forward-unknown-opts", "--forward-unknown-opts", .sets = &reading.forwards_to_compiler},
    {"-o", "--output-file", .value = &reading.request.output},
    {"-odir", "--output-directory", .value = &reading.request.output_folder},
    {"-keep-dir", "--keep-dir", .value = &reading.request.manner.keep_folder},
    {"-x", "--x", .value = &reading.request.language},
    {"-ccbin", "--compiler-bindir", .value = &reading.request.host_compiler},
    {"-arbin", "--archiver-binary", .value = &reading.request.archiver},
    {"-cudart", "--cudart", .value = &reading.request.runtime},
    {"-MF", "--dependency-output", .value = &reading.request.dependency_file},
    {"-MT", "--dependency-target-name", .value = &reading.request.dependency_target},
    {"-rdc", "--relocatable-device-code", .value = &reading.relocatable},
    {"-D", "--define-macro", .list = &reading.options, split_list, "-D"},
    {"-U", "--undefine-macro", .list = &reading.options, split_list, "-U"},
    {"-I", "--include-path", .list = &reading.options, split_paths, "-I"},
    {"-isystem", "--system-include", .list = &reading.options, split_paths, "-isystem"},
    {"-include", "--pre-include", .list = &reading.options, split_paths, "-include"},
    {"-O", "--optimize", .list = &reading.options, split_list, "-O"},
    {"-t", "--threads", .list = &reading.options, split_list, "--threads="},
    {"-L", "--library-path", .list = &reading.request.folders, split_paths, ""},
    {"-l", "--library", .list = &reading.request.libraries, split_list, ""},
    {"-Xcompiler", "--compiler-options", .list = &reading.host, split_tool_options, ""},
    {"-Xlinker", "--linker-options", .list = &reading.request.linker_flags, split_tool_options, ""},
    {"-Xarchive", "--archive-options", .list = &reading.request.archiver_flags, split_tool_options, ""},
    {"-run-args", "--run-args", .list = &reading.request.run_arguments, split_tool_options, ""},
};
// clang-format on

static const List FOR_NVIDIA_ALONE = LIST("-cuda", "--cuda", "-optix-ir", "--optix-ir", "-ltoir", "--ltoir", NULL);

static bool takes_value(const Option *option) { return option->value || option->list; }

static const Option *find_option(const char *word, size_t length) {
  const char *name = format("%.*s", (int)length, word);
  for (size_t i = 0; i < sizeof OPTIONS / sizeof *OPTIONS; i++)
    if (IS_ONE_OF(name, OPTIONS[i].name, OPTIONS[i].long_name)) return &OPTIONS[i];
  return NULL;
}

static void apply(const Option *option, const char *value) {
  if (option->phase > request->phase) request->phase = option->phase;
  if (IS_ONE_OF(option->name, "-M", "-MM", "-MD", "-MMD")) request->dependencies = option->name;
  if (option->sets) *option->sets = true;
  if (option->value) *option->value = value;
  const Words items = option->list ? option->split(value) : (Words){0};
  for (size_t i = 0; i < items.count; i++) add(option->list, format("%s%s", option->prefix, items.items[i]));
}

// Gives how many words it took. The word that follows may be null.
static size_t read_option(const char *word, const char *following) {
  const char *joined = strchr(word, '=');
  const Option *option = find_option(word, strcspn(word, "="));
  if (option && (takes_value(option) || !joined)) {
    if (takes_value(option) && !joined && !following) die("%s needs a value", word);
    apply(option, joined ? joined + 1 : following);
    return takes_value(option) && !joined ? 2 : 1;
  }
  if (is_in(word, FOR_NVIDIA_ALONE))
    die("%s asks for a format that only NVIDIA has; --ptx and --fatbin give a module that cuModuleLoad takes", word);
  const size_t shared = words_of_option(word, following);
  option = find_option(word, 2);
  if (shared) {
    ADD(&reading.options, word, shared == 2 ? following : NULL);
  } else if (option && takes_value(option)) {
    apply(option, word + 2); // The value of a name of one letter may follow it at once.
  } else if (reading.forwards_to_linker && starts_with(word, "-Wl,")) {
    add_words(&request->linker_flags, split_paths(word + strlen("-Wl,")));
  } else {
    add(reading.forwards_to_compiler || starts_with(word, "-g") ? &reading.host : &reading.options, word);
  }
  return shared ? shared : 1;
}

static void check_value(const char *name, const char *value, const char *values) {
  if (value && !is_in(value, split(values, ", ").items))
    die("'%s' is not a value of %s, which takes %s", value, name, values);
}

// NVIDIA's libraries link such a module's functions into their kernels. AMD's call them by address, in a whole module.
static void export_in_place_of_lto(void) {
  bool asks_for_lto = false;
  for (size_t i = 0; i < reading.options.count; i++)
    asks_for_lto |= IS_ONE_OF(reading.options.items[i], "-dlto", "--dlink-time-opt");
  for (size_t i = 0; i < request->translated.archs.count; i++)
    asks_for_lto |= strstr(request->translated.archs.items[i], "lto_") != NULL;
  if (!asks_for_lto) return;
  request->is_relocatable = false;
  add(&request->translated.flags, "-DCROSSWARP_EXPORT_FUNCTIONS");
}

Request parse_request(Words arguments) {
  arguments = expand_option_files(arguments);
  // These bear on the options before them too.
  for (size_t i = 0; i < arguments.count; i++)
    if (STARTS_WITH_ONE_OF(arguments.items[i], "-forward-unknown", "--forward-unknown"))
      read_option(arguments.items[i], NULL);
  reading.options = reading.host = (Words){0};
  for (size_t i = 0; i < arguments.count;) {
    if (*arguments.items[i] == '-')
      i += read_option(arguments.items[i], arguments.items[i + 1]);
    else if (*arguments.items[i] == '"')
      add_words(&request->inputs, split_paths(arguments.items[i++]));
    else if (*arguments.items[i++])
      add(&request->inputs, arguments.items[i - 1]);
  }
  check_value("-x", request->language, "c, c++, cu");
  check_value("-cudart", request->runtime, "none, shared, static");
  check_value("-rdc", reading.relocatable, "false, true");
  request->is_relocatable |= reading.relocatable && equals(reading.relocatable, "true");

  request->translated = translate(reading.options, AMD);
  if (request->translated.problems.count) die("%s", request->translated.problems.items[0]);
  add_words(&request->translated.host, without_toolkit_headers(reading.host));
  if (request->phase == PHASE_FATBIN) export_in_place_of_lto();
  return *request;
}
