// Kernels that reach many corners of CDNA, with no library.
typedef float float4 __attribute__((ext_vector_type(4)));
typedef float float16 __attribute__((ext_vector_type(16)));
typedef float float2 __attribute__((ext_vector_type(2)));
typedef double double4 __attribute__((ext_vector_type(4)));
typedef _Float16 half2 __attribute__((ext_vector_type(2)));
typedef _Float16 half4 __attribute__((ext_vector_type(4)));
#define LANE __builtin_amdgcn_workitem_id_x()

kernel void product(global float16 *d, global const half4 *a, global const half4 *b, int steps) {
    float16 sum = 0;
    for (int step = 0; step < steps; step++)
        sum = __builtin_amdgcn_mfma_f32_32x32x8f16(a[64 * step + LANE], b[64 * step + LANE], sum, 0, 0, 0);
    d[LANE] = sum;
}

kernel void doubles(global double4 *d, global const double *a) {
    double x = a[LANE] / a[LANE + 64] + 3.0;
    d[LANE] = __builtin_amdgcn_mfma_f64_16x16x4f64(x, __builtin_sqrt(x) * 0.1, d[LANE], 0, 0, 0);
}

kernel void total(global float *out, global const float *in, int count) {
    local float shared[256];
    float sum = 0;
    for (int at = LANE; at < count; at += 256) sum += __builtin_fabsf(in[at]);
    sum += __builtin_amdgcn_update_dpp(0.0f, sum, 0x111, 0xf, 0xf, true);
    sum += __builtin_amdgcn_ds_swizzle((int)sum, 0x41f);
    shared[LANE] = sum;
    __builtin_amdgcn_s_barrier();
    if (LANE == 0) __scoped_atomic_fetch_add(out, shared[64] + shared[128], __ATOMIC_SEQ_CST, __MEMORY_SCOPE_SYSTEM);
}

kernel void integers(global long *wide, global short *shorts, global unsigned char *bytes, long by) {
    wide[LANE] = wide[LANE] / by + __builtin_popcountl(wide[LANE + 1]);
    shorts[LANE] = (short)(shorts[LANE] - 100) < -3000 ? shorts[LANE + 7] * -77 : shorts[LANE] >> 3;
    bytes[LANE] = bytes[2 * LANE] * bytes[2 * LANE + 1] >> 8;
}

kernel void halves(global half2 *x, global float2 *y, _Float16 scale) {
    x[LANE] = x[LANE] * scale - x[LANE + 1].yx + (_Float16)-1.7;
    y[LANE] = y[LANE] * y[LANE + 1] + (float)x[LANE + 2].x;
}

__attribute__((noinline)) static int pick(private int *table, int at) { return table[at & 63]; }

kernel void stack(global int *values) {
    int table[64];
    for (int at = 0; at < 64; at++) table[values[at] & 63] = at;
    switch (values[64]) {
    case 1: values[LANE] = pick(table, LANE); break;
    case 7: values[LANE] = __builtin_amdgcn_readfirstlane(table[LANE & 63]); break;
    default: values[LANE] = __builtin_amdgcn_s_memtime();
    }
}
