// Calls of every kind, and variables whose initial values are addresses.

extern "C" __device__ int printf(const char*, ...);

struct Span { const float* data; short length; char tag; };

struct __attribute__((packed)) Tagged { char tag; const int* target; };

__constant__ float weights[5] = {0.1f, 0.2f, -0.4f, 1e-40f, 3.0f};
__device__ int grid[3][4] = {{1, -2, 3}, {400000}};
__device__ const int* corner = &grid[2][3];
__device__ Tagged tagged = {'x', &grid[1][0]};
__device__ const char* words[] = {"one", "t\"wo"};
__device__ __managed__ unsigned long long total = ~0ull;

struct Filter {
    __device__ virtual float apply(float x) const { return x; }
};

struct Scale : Filter {
    float factor;
    __device__ Scale(float factor) : factor(factor) {}
    __device__ float apply(float x) const override { return x * factor; }
};

__device__ __noinline__ Span tail(Span span) {
    return {span.data + 1, short(span.length - 1), char(span.tag ^ 1)};
}

__device__ __noinline__ float sum(Span span) {
    return span.length <= 0 ? 0.0f : span.data[0] * weights[span.length % 5] + sum(tail(span));
}

__device__ __noinline__ float halve(float x) { return x / 2; }
__device__ __noinline__ float square(float x) { return x * x; }
__device__ float (*steps[2])(float) = {halve, square};

[[noreturn]] __device__ __noinline__ void give_up() {
    asm volatile("trap;");
    __builtin_unreachable();
}

extern "C" __global__ void __launch_bounds__(128, 2) dispatch(float* out, Span span, int mode) {
    Filter plain;
    Scale scale(out[1]);
    const Filter* volatile filter = mode & 1 ? &plain : &scale;
    float x = filter->apply(steps[mode >> 1 & 1](sum(span)));
    switch (mode >> 2) {
        case 0: x += *corner; break;
        case 1: x -= *tagged.target; break;
        case 2: x = __sinf(x); break;
        case 3: x = sqrtf(x); break;
        case 4: x = rintf(x); break;
        case 5: printf("%s %f\n", words[mode & 1], x); break;
        case 6: atomicAdd(&total, 1); break;
        default: give_up();
    }
    out[threadIdx.x] = x;
}
