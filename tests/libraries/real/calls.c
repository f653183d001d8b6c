// Lists the address of each function that a program built with -finstrument-functions has entered, in $CALLS.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { SLOTS = 1 << 17 };
static uintptr_t entered[SLOTS];

void __cyg_profile_func_enter(void *function, void *site) {
  (void)site;
  size_t slot = (uintptr_t)function % SLOTS;
  while (entered[slot] && entered[slot] != (uintptr_t)function) slot = (slot + 1) % SLOTS;
  entered[slot] = (uintptr_t)function;
}

void __cyg_profile_func_exit(void *function, void *site) { (void)function, (void)site; }

__attribute__((destructor)) static void list(void) {
  const char *path = getenv("CALLS");
  FILE *file = path ? fopen(path, "w") : NULL;
  if (!file) return;
  for (size_t slot = 0; slot < SLOTS; slot++)
    if (entered[slot]) fprintf(file, "%016jx\n", (uintmax_t)entered[slot]);
  fclose(file);
}
