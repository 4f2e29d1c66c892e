// Visual Studio's name for the header of all intrinsics.
#pragma once

#ifdef __x86_64__
#include <x86intrin.h>
#endif
