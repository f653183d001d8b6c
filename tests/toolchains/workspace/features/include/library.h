// The interface of the library.
#pragma once

void add_macros(int *sum);
