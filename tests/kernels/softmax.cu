// The example `softmax` in CUDA C, to compare their registers.

__device__ inline float widen(unsigned short half) {
    float x;
    asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(half));
    return x;
}

__device__ inline unsigned narrow(float x) {
    unsigned short half;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half) : "f"(x));
    return half;
}

__device__ inline void load(float (&chunk)[8], const unsigned short *from) {
    uint4 loaded = __ldg(reinterpret_cast<const uint4 *>(from));
    unsigned words[4] = {loaded.x, loaded.y, loaded.z, loaded.w};
#pragma unroll
    for (int i = 0; i < 8; i++) chunk[i] = widen(words[i / 2] >> (i % 2 * 16));
}

extern "C" __global__ void __launch_bounds__(128)
softmax(unsigned short *output, const unsigned short *input, unsigned rows, unsigned columns) {
    unsigned row = blockIdx.x * 4 + threadIdx.x / 32, first = threadIdx.x % 32 * 8;
    if (row >= rows) return;
    output += size_t(row) * columns;
    input += size_t(row) * columns;

    float most = -3.40282347e38f, sum = 0, chunk[8];
    for (unsigned column = first; column < columns; column += 256) {
        load(chunk, input + column);
        float new_most = most;
        for (float x : chunk) new_most = fmaxf(new_most, x);
        sum *= __expf(most - new_most);
        for (float x : chunk) sum += __expf(x - new_most);
        most = new_most;
    }

    float row_most = most;
    for (int lanes = 16; lanes; lanes /= 2) row_most = fmaxf(row_most, __shfl_xor_sync(~0u, row_most, lanes));
    sum *= __expf(most - row_most);
    for (int lanes = 16; lanes; lanes /= 2) sum += __shfl_xor_sync(~0u, sum, lanes);
    float scale = __fdividef(1, sum);

    for (unsigned column = first; column < columns; column += 256) {
        load(chunk, input + column);
        unsigned words[4] = {};
#pragma unroll
        for (int i = 0; i < 8; i++) words[i / 2] |= narrow(__expf(chunk[i] - row_most) * scale) << (i % 2 * 16);
        *reinterpret_cast<uint4 *>(output + column) = make_uint4(words[0], words[1], words[2], words[3]);
    }
}
