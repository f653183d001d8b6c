// Reads the rows of ROWS twice: once for their kernels, and once for the array TABLE.
#define KERNEL DEFINE_KERNEL
#define ROW(...)
#include ROWS
#undef KERNEL
#undef ROW

#define KERNEL(...)
#define ROW DEFINE_ROW
const Operation TABLE[] = {
#include ROWS
    {0}};
