// Every offset in an input is checked, since a program may pass any bytes.
#include "loadable/compiler/inputs.h"
#include "headers/crosswarp/runtime/layouts/jit_layout.h"
#include "toolchains/nvcc/clang.h"
#include <elf.h>

enum { DEEPEST_NESTING = 16 };

static bool begins(Input input, const char *magic) {
  return input.size >= strlen(magic) && !memcmp(input.bytes, magic, strlen(magic));
}
static bool holds(Input input, const char *text) { return memmem(input.bytes, input.size, text, strlen(text)); }

static void add_input(Job *job, Inputs *inputs, Input input, int depth);

static void add_parts(Job *job, Inputs *inputs, const Message *parts, int depth) {
  const char *name = "input";
  for (Part part = {0}; next_part(parts, &part);) {
    if (part.tag == PART_NAME) name = part.bytes;
    if (part.tag == PART_INPUT)
      add_input(job, inputs, (Input){.name = name, .bytes = part.bytes, .size = part.size}, depth);
  }
}

static Input slice(Input whole, uint64_t offset, uint64_t size) {
  if (offset > whole.size || size > whole.size - offset) die("%s is cut short or damaged", whole.name);
  return (Input){.name = whole.name, .bytes = whole.bytes + offset, .size = size};
}

static Elf64_Shdr section_of(Input file, const Elf64_Ehdr *header, size_t index) {
  Elf64_Shdr section;
  memcpy(&section, slice(file, header->e_shoff + index * sizeof section, sizeof section).bytes, sizeof section);
  return section;
}

static void add_kept_inputs(Job *job, Inputs *inputs, Input program, const Elf64_Ehdr *header, int depth) {
  const size_t count_before = inputs->count;
  const Elf64_Shdr table = section_of(program, header, header->e_shstrndx);
  const Input names = slice(program, table.sh_offset, table.sh_size);
  for (size_t i = 0; i < header->e_shnum; i++) {
    const Elf64_Shdr section = section_of(program, header, i);
    if (begins(slice(names, section.sh_name, names.size - section.sh_name), KEPT_INPUT))
      add_input(job, inputs, slice(program, section.sh_offset, section.sh_size), depth + 1);
  }
  if (inputs->count == count_before)
    die("%s holds no relocatable device code; link it by crosswarp's nvcc, with -rdc=true and -lcuda", program.name);
}

static _Noreturn void refuse_nvidias(Job *job, Input input) {
  job->failure = OUTCOME_WRONG_GPU;
  die("%s holds NVIDIA's machine code; give its PTX, or build it with crosswarp", input.name);
}

static void add_input(Job *job, Inputs *inputs, Input input, int depth) {
  Elf64_Ehdr header = {0};
  if (depth > DEEPEST_NESTING) die("%s nests links deeper than the limit of %d", input.name, DEEPEST_NESTING);
  if (begins(input, ELFMAG)) memcpy(&header, slice(input, 0, sizeof header).bytes, sizeof header);
  if (header.e_machine == EM_CUDA || begins(input, "\x50\xed\x55\xba")) refuse_nvidias(job, input);
  if (begins(input, __CROSSWARP_UNLINKED)) {
    uint64_t size;
    memcpy(&size, slice(input, __CROSSWARP_UNLINKED_SIZE_AT, sizeof size).bytes, sizeof size);
    input = slice(input, __CROSSWARP_UNLINKED_HEADER, size - __CROSSWARP_UNLINKED_HEADER);
    add_parts(job, inputs, &(Message){.bytes = (char *)input.bytes, .size = input.size}, depth + 1);
    return;
  }
  if (header.e_machine == EM_X86_64 && header.e_type != ET_REL) {
    add_kept_inputs(job, inputs, input, &header, depth);
    return;
  }
  // The toolkit's libraries, such as libcudadevrt.a, are linker scripts with no device code.
  if (begins(input, "INPUT(") || (begins(input, "!<arch>\n") && !holds(input, "__CLANG_OFFLOAD_BUNDLE__"))) return;
  const bool is_bundle = begins(input, "__CLANG_OFFLOAD_BUNDLE__");
  if (header.e_machine == EM_AMDGPU || (is_bundle && holds(input, "hipv4-amdgcn")))
    input.kind = INPUT_MACHINE_CODE;
  else if (header.e_machine || is_bundle || begins(input, "!<arch>\n"))
    input.kind = begins(input, "!<arch>\n") ? INPUT_ARCHIVE : INPUT_OBJECT;
  else if ((input.size = strnlen(input.bytes, input.size)) > LARGEST_TEXT)
    die("%s exceeds the limit of 256 MiB", input.name);
  else if (!holds(input, ".version"))
    die("%s is not PTX, device code or an object", input.name);
  if (inputs->count == MOST_INPUTS) die("there are more inputs than the limit of %d", MOST_INPUTS);
  inputs->items[inputs->count++] = input;
}

void read_inputs(Job *job, Inputs *inputs) {
  job->failure = OUTCOME_BAD_INPUT;
  add_parts(job, inputs, &job->request, 0);
}
