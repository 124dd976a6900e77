// With linked_user.cu: each has a private `clamp` and `calls`, and both have the weak `square`.

template <class T> __device__ __noinline__ T square(T x) { return x * x; }
static __device__ __noinline__ float clamp(float x) { return fminf(x, 1.0f); }
static __device__ int calls;

__device__ float bias[4] = {1, 2, 3, 4};
__constant__ float gain = 2.0f;

__device__ __noinline__ float scale(float x) {
    atomicAdd(&calls, 1);
    return clamp(square(x) * gain);
}
