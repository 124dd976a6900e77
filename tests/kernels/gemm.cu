// The example `gemm` in CUDA C, to compare their registers. Shared addresses count bytes.

typedef unsigned short half;
constexpr unsigned SIDE = 128, SLICE = 32, STAGE = 4 * SIDE * SLICE;

__device__ inline unsigned a_chunk(unsigned start, unsigned row, unsigned column) {
    unsigned at = start + 2 * (row * SLICE + column);
    return at ^ (at >> 3 & 0x30);
}

__device__ inline unsigned b_chunk(unsigned start, unsigned row, unsigned column) {
    unsigned at = start + STAGE / 2 + 2 * (row * SIDE + column);
    return at ^ (at >> 4 & 0x70);
}

__device__ inline void copy(unsigned to, const half *from) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to), "l"(from));
}

extern "C" __global__ void __launch_bounds__(256)
gemm(float *c, const half *a, const half *b, unsigned n, unsigned depth) {
    extern __shared__ __align__(128) char memory[];
    unsigned shared = __cvta_generic_to_shared(memory), thread = threadIdx.x;
    unsigned top = blockIdx.y * SIDE, left = blockIdx.x * SIDE;

    unsigned a_to = a_chunk(shared, thread / 4, thread % 4 * 8);
    unsigned b_to = b_chunk(shared, thread / 16, thread % 16 * 8);
    a += size_t(top + thread / 4) * depth + thread % 4 * 8;
    b += size_t(thread / 16) * n + left + thread % 16 * 8;
    auto copy_next_slices = [&](unsigned stage) {
        copy(a_to + stage, a);
        copy(a_to + stage + STAGE / 4, a + depth * (SIDE / 2));
        copy(b_to + stage, b);
        copy(b_to + stage + STAGE / 4, b + n * (SLICE / 2));
        asm volatile("cp.async.commit_group;");
        a += SLICE;
        b += n * SLICE;
    };

    unsigned warp = thread / 32, lane = thread % 32, warp_top = warp / 4 * 64, warp_left = warp % 4 * 32;
    unsigned row = lane % 16, column = lane / 16 * 8, a_rows[2], b_rows[2];
    for (int i = 0; i < 2; i++) {
        a_rows[i] = a_chunk(shared, warp_top + row, column + 16 * i);
        b_rows[i] = b_chunk(shared, row, warp_left + column + 16 * i);
    }

    float sums[4][4][4] = {};
    unsigned stage = 0;
    copy_next_slices(stage);
    for (unsigned done = 0; done < depth; done += SLICE, stage ^= STAGE) {
        asm volatile("cp.async.wait_group 0;");
        __syncthreads();
        if (done + SLICE < depth) copy_next_slices(stage ^ STAGE);
#pragma unroll
        for (int inner = 0; inner < 2; inner++) {
            unsigned l[4], r[8];
#pragma unroll
            for (int i = 0; i < 2; i++)
                asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                             : "=r"(r[4 * i]), "=r"(r[4 * i + 1]), "=r"(r[4 * i + 2]), "=r"(r[4 * i + 3])
                             : "r"(b_rows[i] + stage + inner * 32 * SIDE));
#pragma unroll
            for (int i = 0; i < 4; i++) {
                asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                             : "=r"(l[0]), "=r"(l[1]), "=r"(l[2]), "=r"(l[3])
                             : "r"(a_rows[inner] + stage + i * 32 * SLICE));
#pragma unroll
                for (int j = 0; j < 4; j++) {
                    float *s = sums[i][j];
                    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
                        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                        : "+f"(s[0]), "+f"(s[1]), "+f"(s[2]), "+f"(s[3])
                        : "r"(l[0]), "r"(l[1]), "r"(l[2]), "r"(l[3]), "r"(r[2 * j]), "r"(r[2 * j + 1]));
                }
            }
        }
    }

    c += size_t(top + warp_top + lane / 4) * n + left + warp_left + lane % 4 * 2;
#pragma unroll
    for (int i = 0; i < 8; i++)
#pragma unroll
        for (int j = 0; j < 4; j++) {
            float *s = sums[i / 2][j] + i % 2 * 2;
            *reinterpret_cast<float2 *>(c + n * (8 * i) + 8 * j) = make_float2(s[0], s[1]);
        }
}
