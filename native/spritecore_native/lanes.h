/* The vector vocabulary: eight lanes with AVX2, one without. lanes.py gives the meaning of each. */
#pragma once
#include "c.h"
#ifdef __AVX2__
#include "lanes_avx2.h"
#else
#include "lanes_portable.h"
#endif
