#include <cudnn.h> // error: cudnn.h
