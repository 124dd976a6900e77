// Uses what linked_library.cu defines.

template <class T> __device__ __noinline__ T square(T x) { return x * x; }
static __device__ __noinline__ float clamp(float x) { return fmaxf(x, 0.0f); }
static __device__ int calls;

extern __device__ float bias[4];
extern __constant__ float gain;
extern __device__ float scale(float x);

extern "C" __global__ void apply(float* data) {
    atomicAdd(&calls, 1);
    float x = data[threadIdx.x];
    data[threadIdx.x] = clamp(scale(x) + square(bias[threadIdx.x % 4]) - gain);
}
