// Links device code with clang, and programs with the host compiler.
#include "toolchains/nvcc/link.h"
#include "toolchains/nvcc/clang.h"
#include "toolchains/nvcc/compile.h"
#include "toolchains/nvcc/steps.h"
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// Names of sections: of relocatable device code, and of the result of its link.
static const char RELOCATABLE[] = "__CLANG_OFFLOAD_BUNDLE__hip-", LINKED[] = ".hip_gpubin_handle";
static const char CLANG_OPENMP[] = "__kmpc_";

// A file that can't be read is left for the linker to report.
static bool holds(const char *path, const char *text) {
  struct stat status = {0};
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  void *bytes = fstat(file, &status) ? MAP_FAILED : mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (bytes == MAP_FAILED) return false;
  const bool found = memmem(bytes, status.st_size, text, strlen(text)) != NULL;
  munmap(bytes, status.st_size);
  return found;
}

static bool is_shared_library(const char *path) { return ends_with(path, ".so") || strstr(basename(path), ".so."); }

static const char *find_archive(const Request *request, const char *library) {
  for (size_t i = 0; i < request->folders.count; i++) {
    const char *path = format("%s/lib%s.a", request->folders.items[i], library);
    if (access(path, R_OK) == 0) return path;
  }
  return NULL;
}

// The objects and archives, each once, since a device link takes every member of an archive.
static Words static_inputs(const Request *request, Words objects) {
  Words named = words_of(objects.items), inputs = {0}, archives = {0};
  for (size_t i = 0; i < request->libraries.count; i++) ADD(&named, find_archive(request, request->libraries.items[i]));
  for (size_t i = 0; i < request->linker_flags.count; i++)
    if (ends_with(request->linker_flags.items[i], ".a")) add(&named, request->linker_flags.items[i]);
  for (size_t i = 0; i < named.count; i++) {
    const char *real = ends_with(named.items[i], ".a") ? realpath(named.items[i], NULL) : NULL;
    if (is_shared_library(named.items[i]) || (real && is_in(real, archives.items))) continue;
    ADD(&archives, real);
    add(&inputs, named.items[i]);
  }
  return inputs;
}

// An archive that holds the result of a device link has been dealt with.
static Words relocatable_inputs(Words inputs) {
  Words kept = {0};
  for (size_t i = 0; i < inputs.count; i++)
    if (holds(inputs.items[i], RELOCATABLE) && !holds(inputs.items[i], LINKED)) add(&kept, inputs.items[i]);
  return kept;
}

static void make_empty_object(const Request *request, const char *output) {
  run_step(words_of(LIST(host_compiler(request, "gcc"), "-x", "c", "-c", "/dev/null", "-o", output, NULL)));
}

static void run_device_link(const Request *request, const Toolkit *toolkit, Words inputs, const char *output) {
  Words command = clang_with(toolkit->prefix, "device_link.cfg");
  // Clang looks for device code in archives only if it has an object too.
  if (ends_with(inputs.items[0], ".a")) {
    add(&command, temporary_file("empty.o"));
    make_empty_object(request, command.items[command.count - 1]);
  }
  add_words(&command, offload_flags());
  add_words(&command, request->translated.flags);
  add_words(&command, inputs);
  ADD(&command, "-o", output);
  run_step(command);
}

void link_device_code(const Request *request, const Toolkit *toolkit, Words objects, const char *output) {
  const Words inputs = static_inputs(request, objects);
  for (size_t i = 0; i < inputs.count && !request->manner.is_dry; i++)
    if (access(inputs.items[i], R_OK) != 0) die("can't read %s", inputs.items[i]);
  const Words relocatable = request->manner.is_dry ? inputs : relocatable_inputs(inputs);
  if (relocatable.count)
    run_device_link(request, toolkit, relocatable, output);
  else
    make_empty_object(request, output);
}

Words toolkit_folder_flags(const Toolkit *toolkit) { return words_of(LIST(format("-L%s/lib64", toolkit->top), NULL)); }

// As in nvcc, a link does the device link too, unless an object is the result of one.
static void add_device_code(Words *command, const Request *request, const Toolkit *toolkit, Words inputs) {
  for (size_t i = 0; i < inputs.count; i++)
    if (!ends_with(inputs.items[i], ".a") && holds(inputs.items[i], LINKED)) return;
  const Words relocatable = request->manner.is_dry && request->is_relocatable ? inputs : relocatable_inputs(inputs);
  if (!relocatable.count || request->skips_device_link) return;
  add(command, temporary_file("device_link.o"));
  run_device_link(request, toolkit, relocatable, command->items[command->count - 1]);
}

static bool needs_llvm_openmp(Words inputs) {
  for (size_t i = 0; i < inputs.count; i++)
    if (holds(inputs.items[i], CLANG_OPENMP)) return true;
  return false;
}

// Clang's OpenMP code needs LLVM's library, and gcc's can use it. The stub's name is its path, since a run path to
// LLVM's folder would also bring in the HSA and the libstdc++ that conda keeps there, whichever HIP is in use.
static const char *make_openmp_stub(void) {
  const char *library = format("%s/lib/libomp.so", llvm_folder()), *stub = temporary_file("libomp.so");
  if (access(library, F_OK) != 0) die("OpenMP in a CUDA file needs LLVM's library, and there is no %s", library);
  run_step(words_of(LIST(llvm_program("llvm-ifs"), "--strip-undefined", "--strip-needed",
                         format("--soname=%s", library), format("--output-elf=%s", stub), library, NULL)));
  return stub;
}

// A program that can link at run time may give its own file as an input.
static void keep_relocatable_code(const Request *request, Words inputs, const char *output) {
  if (!is_in("cuda", words_of(request->libraries.items).items) &&
      !is_in("nvJitLink", words_of(request->libraries.items).items))
    return;
  const Words relocatable = relocatable_inputs(inputs);
  if (!relocatable.count) return;
  Words command = words_of(LIST(llvm_program("llvm-objcopy"), NULL));
  for (size_t i = 0; i < relocatable.count; i++)
    ADD(&command, "--add-section", format(KEPT_INPUT "%zu=%s", i, relocatable.items[i]));
  add(&command, output);
  run_step(command);
}

void link_program(const Request *request, const Toolkit *toolkit, Words objects, const char *output) {
  const Words inputs = static_inputs(request, objects);
  Words command = words_of(LIST(host_compiler(request, "g++"), NULL));
  const bool links_cxx = strstr(basename(command.items[0]), "++");
  const bool links_runtime = !request->runtime || !equals(request->runtime, "none");
  add(&command, "-Wl,--start-group");
  add_device_code(&command, request, toolkit, inputs);
  add_words(&command, objects);
  // HIP's libstdc++ and LLVM's OpenMP must come before the host's, which the flags below may name.
  if (links_runtime) add(&command, format("%s/lib64/libcudart_static.a", toolkit->top));
  if (needs_llvm_openmp(inputs)) add(&command, make_openmp_stub());
  add_words(&command, flags_for_host_compiler(request));
  if (request->is_shared) add(&command, "-shared");
  for (size_t i = 0; i < request->linker_flags.count; i++) ADD(&command, "-Xlinker", request->linker_flags.items[i]);
  for (size_t i = 0; i < request->folders.count; i++) add(&command, format("-L%s", request->folders.items[i]));
  for (size_t i = 0; i < request->libraries.count; i++) add(&command, format("-l%s", request->libraries.items[i]));
  add_words(&command, toolkit_folder_flags(toolkit));
  if (links_runtime) ADD(&command, "-lcudadevrt", "-lcudart_static", "-lrt", "-lpthread", "-ldl");
  if (!links_cxx) ADD(&command, "-lstdc++", "-lm");
  ADD(&command, "-Wl,--end-group", "-o", output);
  // Where the program finds the libraries that it opens by name, and the compiler for PTX.
  ADD(&command, "-Wl,--enable-new-dtags", "-Xlinker", "-rpath", "-Xlinker", format("%s/lib64", toolkit->top));
  run_step(command);
  keep_relocatable_code(request, inputs, output);
}

void archive(const Request *request, Words objects, const char *output) {
  Words command = words_of(LIST(request->archiver ? request->archiver : "ar", "cr", NULL));
  add_words(&command, request->archiver_flags);
  add(&command, output);
  add_words(&command, objects);
  run_step(command);
}
