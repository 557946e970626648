/* Choosing instruction-set extensions at run time. */
#pragma once

#include <features.h>

/* Compiles a function for plain x86-64 and again with AVX2 and BMI; the loader picks one. Its
 * resolver runs before the sanitizers are up, so they get only the plain one. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__) && !defined(__SANITIZE_ADDRESS__)
#define MULTIVERSIONED __attribute__((target_clones("default", "arch=x86-64-v3")))
#else
#define MULTIVERSIONED
#endif

/* For the helpers of such a function, which must be compiled into each of its versions. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))
