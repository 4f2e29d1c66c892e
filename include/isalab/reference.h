/* How a compiled reference describes itself to the harness. kit/build-reference generates the code that fills
 * this in, so no kernel or reference includes it. */
#ifndef ISALAB_REFERENCE_H
#define ISALAB_REFERENCE_H

#include <stddef.h>
#include <stdint.h>

/* The builds of a reference. The first three are timed. */
enum {
    ISALAB_O0,
    ISALAB_O2,
    ISALAB_O3,
    ISALAB_ORACLE,    /* gives the right answer, in any rounding mode */
    ISALAB_REORDERED, /* may fuse and reorder its arithmetic, as a right kernel may */
    ISALAB_TRACED,    /* reports each block of code that it enters, and each comparison */
    ISALAB_BUILDS
};

/* What a prototype or a pragma can state by an expression: of one parameter, and then of the function. */
enum {
    ISALAB_LENGTH,
    ISALAB_LOW,
    ISALAB_HIGH,
    ISALAB_LEAST,
    ISALAB_MULTIPLE,
    ISALAB_FLOPS,
    ISALAB_TOLERANCE,
    ISALAB_FACTS
};

/* What a type or a pragma can say of a parameter without an expression. */
enum {
    ISALAB_IS_ARRAY = 1 << 0,
    ISALAB_IS_CONST = 1 << 1,
    ISALAB_IS_VOID = 1 << 2,
    ISALAB_IS_BOOL = 1 << 3,
    ISALAB_IS_DIMENSION = 1 << 4,
    ISALAB_IS_HIDDEN = 1 << 5, /* the length of a string, which is no argument; it comes last */
    ISALAB_HOLDS_BITS = 1 << 6,
    ISALAB_IS_STRING = 1 << 7,
    ISALAB_IS_SPECIAL = 1 << 8,
    ISALAB_IS_POWER_OF_TWO = 1 << 9
};

/* The arguments of the pragma product(c, a, b). */
enum { ISALAB_MATRIX_C, ISALAB_MATRIX_A, ISALAB_MATRIX_B, ISALAB_MATRICES };

/* The functions that the harness calls: the reference, and those that the pragmas before and after name. */
enum { ISALAB_BEFORE, ISALAB_ITSELF, ISALAB_AFTER, ISALAB_STAGES };

/* A struct or a complex number, flattened into its numbers. Types are the harness's element_type. */
typedef struct {
    const char *name; /* such as ".position.x" or ".v[2]" */
    int type;
    size_t offset;
    unsigned marks;
} isalab_field;

enum { ISALAB_MOST_FIELDS = 64, ISALAB_LARGEST_STRUCT = 512 /* bytes */ };

typedef struct {
    size_t bytes, count;
    const isalab_field *fields;
} isalab_record;

typedef struct isalab_parameter {
    const char *name;
    const char *spelling;        /* of its type, or its elements' */
    const char *length, *values; /* as they are stated, or "" */
    int type;
    unsigned marks;
    unsigned stated;      /* a bit for each fact */
    isalab_record record; /* with no fields for a plain number */
} isalab_parameter;

typedef struct isalab_reference {
    const char *name, *source, *declaration, *about;
    int type; /* what T is in this build; 0 without the pragma `types` */
    int build;
    void (*entry)(void);
    const char *stage_names[ISALAB_STAGES]; /* NULL for one that it lacks */
    /* Calls a stage, with a word for each parameter. The reference writes `result`, and `after` reads it. */
    void (*call)(int stage, const uint64_t arguments[], void *result);
    isalab_parameter result; /* with the facts of the function */
    size_t count;
    const isalab_parameter *parameters;
    /* From the value of each parameter that is an integer. The function's own facts are those of `count`. */
    double (*evaluate)(size_t parameter, int fact, const long long values[]);
    size_t literal_count;
    const double *literals; /* the numbers and characters in its source */
    int is_product;
    size_t matrices[ISALAB_MATRICES]; /* which parameters those are */
} isalab_reference;

void isalab_register_reference(const isalab_reference *described);

#ifdef ISALAB_T
typedef ISALAB_T T;
typedef ISALAB_U U;
#endif

#ifdef ISALAB_IS_ORACLE
/* The oracle is compiled to call a handler where C leaves the result undefined. These handlers raise a
 * floating-point flag, which the harness reads after the call, and let it go on. */
__attribute__((used)) static void isalab_overflow(void) {
    volatile float largest = __FLT_MAX__;
    largest *= largest;
}

__attribute__((used)) static void isalab_undefined(void) {
    volatile float one = 1, zero = 0;
    one /= zero;
}

__asm__(".set __ubsan_handle_add_overflow, isalab_overflow\n"
        ".set __ubsan_handle_sub_overflow, isalab_overflow\n"
        ".set __ubsan_handle_mul_overflow, isalab_overflow\n"
        ".set __ubsan_handle_negate_overflow, isalab_overflow\n"
        ".set __ubsan_handle_divrem_overflow, isalab_undefined\n"
        ".set __ubsan_handle_shift_out_of_bounds, isalab_undefined\n"
        ".set __ubsan_handle_float_cast_overflow, isalab_undefined");

/* The oracle's rounding mode changes, and what these functions mean must not change with it. A remainder is
 * exact, and is taken from the nearest whole number in every mode. */
#define ISALAB_NEAREST(Result, name, Real, remainder)                                                        \
    __attribute__((unused)) static Result isalab_##name(Real x) {                                            \
        return (Result)(__builtin_isinf(x) ? x : x - __builtin_##remainder(x, 1));                           \
    }
ISALAB_NEAREST(float, rintf, float, remainderf)
ISALAB_NEAREST(double, rint, double, remainder)
ISALAB_NEAREST(long, lrintf, float, remainderf)
ISALAB_NEAREST(long, lrint, double, remainder)
ISALAB_NEAREST(long long, llrintf, float, remainderf)
ISALAB_NEAREST(long long, llrint, double, remainder)
#define rintf isalab_rintf
#define rint isalab_rint
#define nearbyintf isalab_rintf
#define nearbyint isalab_rint
#define lrintf isalab_lrintf
#define lrint isalab_lrint
#define llrintf isalab_llrintf
#define llrint isalab_llrint
#endif
#endif
