// Calls the builder's functions, and is called by its kernel, with each kind of argument.

// These are laid out as `__half`, `__half2` and `__nv_fp8_e4m3` are.
struct alignas(2) Half { unsigned short bits; };
struct alignas(4) Pair { Half low, high; };
struct Byte { unsigned char bits; };
struct Triple { float x[3]; };

#define BOTH_WAYS(T, name)                                        \
    extern "C" __device__ T built_##name(T);                      \
    extern "C" __device__ __noinline__ T compiled_##name(T x) { return x; } \
    extern "C" __global__ void calls_##name(T *x) { *x = built_##name(*x); }

BOTH_WAYS(bool, bool)
BOTH_WAYS(signed char, i8)
BOTH_WAYS(unsigned char, u8)
BOTH_WAYS(short, i16)
BOTH_WAYS(unsigned short, u16)
BOTH_WAYS(int, i32)
BOTH_WAYS(double, f64)
BOTH_WAYS(float *, pointer)
BOTH_WAYS(Half, half)
BOTH_WAYS(Pair, pair)
BOTH_WAYS(Byte, byte)
BOTH_WAYS(Triple, triple)
