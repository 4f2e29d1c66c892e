// For coursework that was written on Windows: only the plain types, at their Windows sizes. What needs more
// of Windows, such as a main that reads its timer, is left out of the build.
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef uint8_t BYTE, UCHAR, UINT8;
typedef uint16_t WORD, USHORT, UINT16;
typedef uint32_t DWORD, UINT, ULONG, UINT32;
typedef uint64_t DWORD64, ULONGLONG, UINT64;
typedef int16_t SHORT, INT16;
typedef int32_t BOOL, INT, LONG, INT32;
typedef int64_t LONGLONG, INT64;
typedef size_t SIZE_T;

#define TRUE 1
#define FALSE 0
#define WINAPI
