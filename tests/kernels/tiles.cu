// Shared memory, warps, atomics, conversions and inline assembly with scopes of its own.

template <typename T> __device__ __forceinline__ T warp_max(T value) {
    for (int lane = 16; lane > 0; lane /= 2) {
        T other = __shfl_xor_sync(~0u, value, lane);
        value = other > value ? other : value;
    }
    return value;
}

__device__ __forceinline__ unsigned steps_to_one(unsigned n) {
    unsigned steps;
    asm("{ .reg .pred done, odd; .reg .u32 n, t<2>;\n"
        "mov.u32 n, %1; mov.u32 %0, 0; /* inline */\n"
        "again: setp.le.u32 done, n, 1; @done bra out;\n"
        "and.b32 t0, n, 0x1; setp.ne.u32 odd, t0, 0;\n"
        "@odd mad.lo.u32 n, n, 3, 1; @!odd shr.u32 n, n, (1 << 1) - 1;\n"
        "add.u32 %0, %0, 1; bra.uni again;\n"
        "out: }"
        : "=r"(steps) : "r"(n));
    return steps;
}

extern "C" __global__ void transpose(float4* out, const float4* __restrict__ in, int width) {
    __shared__ float4 tile[16][17];
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    tile[threadIdx.y][threadIdx.x] = in[y * width + x];
    __syncthreads();
    out[x * width + y] = tile[threadIdx.x][threadIdx.y];
}

extern "C" __global__ void histogram(unsigned* bins, double* peak, const signed char* in, size_t count) {
    extern __shared__ unsigned local[];
    double best = 0;
#pragma unroll 1
    for (size_t i = threadIdx.x; i < count; i += blockDim.x) {
        unsigned bin = steps_to_one(in[i] & 0x7f) + steps_to_one(__popc(i));
        atomicInc(&local[__brev(bin) >> 26], 1000);
        best = fma(double(in[i]), 0.125, best);
    }
    best = warp_max(best);
    if (__syncthreads_or(best > 1) && __all_sync(__activemask(), best >= 0)) {
        atomicAdd(peak, best);
        __threadfence();
        atomicCAS(&bins[threadIdx.x], 0, local[threadIdx.x] + __double2int_rz(best));
    }
}
