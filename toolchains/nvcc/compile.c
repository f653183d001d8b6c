// Gives CUDA files to clang, and C and C++ files to the host compiler, as nvcc does.
#include "toolchains/nvcc/compile.h"
#include "toolchains/nvcc/clang.h"
#include "toolchains/nvcc/steps.h"

static const char *suffix_of(const char *path) {
  const char *dot = strrchr(basename(path), '.');
  return dot ? dot : "";
}

const char *language_of(const Request *request, const char *input) {
  const char *suffix = suffix_of(input);
  if (IS_ONE_OF(suffix, ".a", ".lib", ".lo", ".o", ".obj", ".so") || strstr(basename(input), ".so.")) return NULL;
  if (request->language) return request->language;
  if (IS_ONE_OF(suffix, ".c", ".cu")) return suffix + 1;
  if (IS_ONE_OF(suffix, ".C", ".cc", ".cpp", ".cxx")) return "c++";
  die("the suffix of %s does not tell its language; pass -x", input);
}

const char *renamed(const char *path, const char *suffix) {
  return format("%.*s%s", (int)(strlen(basename(path)) - strlen(suffix_of(path))), basename(path), suffix);
}

const char *in_output_folder(const Request *request, const char *name) {
  return request->output_folder ? format("%s/%s", request->output_folder, name) : name;
}

Words flags_for_host_compiler(const Request *request) {
  Words kept = {0};
  const Words flags = request->translated.flags;
  for (size_t i = 0; i < flags.count; i++) {
    if (IS_ONE_OF(flags.items[i], "-Xarch_device", "-Xclang", "-mllvm"))
      i++;
    else if (!STARTS_WITH_ONE_OF(flags.items[i], "-Xarch_host", "-R", "-fgpu-", "--offload-", "--cuda-", "--gpu-"))
      add(&kept, flags.items[i]);
  }
  add_words(&kept, request->translated.host);
  return kept;
}

static Words host_compiler_for(const Request *request, const Toolkit *toolkit, const char *language) {
  Words command = words_of(LIST(host_compiler(request, "gcc"), "-x", language, NULL));
  const Words flags = flags_for_host_compiler(request);
  for (size_t i = 0; i < flags.count; i++)
    if (!equals(language, "c") || !starts_with(flags.items[i], "-std=c++")) add(&command, flags.items[i]);
  ADD(&command, format("-D__CUDACC_VER_MAJOR__=%d", toolkit->major),
      format("-D__CUDACC_VER_MINOR__=%d", toolkit->minor), "-D__CUDACC_VER_BUILD__=0");
  return command;
}

// The project has made these fit gcc, which sees only host code. Clang has other warnings, and sees device code too.
static void add_host_flags_for_clang(Words *command, Words flags) {
  Words kept = {0};
  for (size_t i = 0; i < flags.count; i++) {
    if (!IS_ONE_OF(flags.items[i], "-Werror", "-pedantic-errors")) add(&kept, flags.items[i]);
    // One preprocessor serves both sides in nvcc.
    if (starts_with(flags.items[i], "-fopenmp")) ADD(&kept, "-Xarch_device", "-D_OPENMP=201511");
  }
  ADD(command, "-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument");
  add_host_flags(command, kept);
}

static Words clang_for(const Request *request, const Toolkit *toolkit, Words offload) {
  Words command = clang_with(toolkit->prefix, format("cuda-%d.%d.cfg", toolkit->major, toolkit->minor));
  add_words(&command, host_library_flags(request));
  add_words(&command, host_openmp_flags(request, toolkit));
  add_words(&command, offload);
  add_host_flags_for_clang(&command, request->translated.host);
  ADD(&command, "-Xarch_device", "-O3");
  add_words(&command, request->translated.flags);
  add_cuda_arch(&command, request->translated.archs);
  if (request->is_relocatable) add(&command, "-fgpu-rdc");
  return command;
}

Words compiler_for(const Request *request, const Toolkit *toolkit, const char *source, Words offload) {
  const char *language = language_of(request, source);
  Words command =
      equals(language, "cu") ? clang_for(request, toolkit, offload) : host_compiler_for(request, toolkit, language);
  add(&command, "-D__NVCC__");
  for (size_t i = 0; i < toolkit->include_folders.count; i++)
    ADD(&command, "-isystem", toolkit->include_folders.items[i]);
  return command;
}

// An object for a later step is temporary, so its list is named after the request's output or the source.
static void add_dependency_flags(Words *command, const Request *request, const char *source, const char *output) {
  const char *object = request->output ? request->output : in_output_folder(request, renamed(source, ".o"));
  const char *target = request->phase >= PHASE_OBJECT && output ? output : object;
  const char *beside = format("%.*s.d", (int)(strlen(target) - strlen(suffix_of(target))), target);
  ADD(command, request->dependencies, "-MF", request->dependency_file ? request->dependency_file : beside);
  ADD(command, request->dependency_target ? "-MT" : "-MQ",
      request->dependency_target ? request->dependency_target : target);
  if (request->adds_phony_targets) add(command, "-MP");
}

// A failed compile must not leave its file behind.
static void make_ptx(Words command, const char *source, const char *output) {
  const char *made = temporary_file("module.ptx");
  add_words(&command, save_module_flags(made, false));
  add(&command, source);
  run_step(command);
  run_step(words_of(equals(output, "-") ? LIST("cat", made, NULL) : LIST("cp", "--", made, output, NULL)));
}

void compile(const Request *request, const Toolkit *toolkit, const char *source, const char *output) {
  const bool is_cuda = equals(language_of(request, source), "cu");
  const bool is_module = request->phase >= PHASE_FATBIN && request->phase <= PHASE_PTX;
  if (is_module && !is_cuda) die("%s is not CUDA, so it has no device code; pass -x cu", source);
  Words offload = offload_flags();
  if (request->phase == PHASE_PREPROCESS || request->phase == PHASE_PTX) offload.count = 1;
  Words command = compiler_for(request, toolkit, source, offload);
  if (is_cuda && (is_module || request->phase == PHASE_PREPROCESS)) add(&command, "--cuda-device-only");
  if (is_cuda && request->phase == PHASE_PREPROCESS) add(&command, "--no-gpu-bundle-output");
  if (request->dependencies) add_dependency_flags(&command, request, source, output);
  if (is_module) add(&command, "-D__CROSSWARP_FOR_MODULE");
  if (request->phase == PHASE_PTX) {
    if (request->is_relocatable) add(&command, "-D__CUDACC_RDC__=1");
    make_ptx(command, source, output);
    return;
  }
  ADD(&command,
      request->phase == PHASE_PREPROCESS ? "-E"
      : request->phase == PHASE_SYNTAX   ? "-fsyntax-only"
                                         : "-c",
      source);
  if (output) ADD(&command, "-o", output);
  run_step(command);
}
