// The special units: tensor cores, textures and surfaces, narrow floats, SIMD bytes and copies.

extern "C" __global__ void tile_product(float4* out, const uint2* a, const unsigned* b, int depth) {
    float4 sum = {};
    for (int k = threadIdx.x; k < depth; k += 32) {
        asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
            : "+f"(sum.x), "+f"(sum.y), "+f"(sum.z), "+f"(sum.w) : "r"(a[k].x), "r"(a[k].y), "r"(b[k]));
    }
    out[threadIdx.x] = sum;
}

extern "C" __global__ void resample(cudaSurfaceObject_t out, cudaTextureObject_t in, float level) {
    int x = threadIdx.x, y = blockIdx.x;
    float4 near = tex2DLod<float4>(in, x, y, level), around = tex2Dgather<float4>(in, x, y, 1);
    uchar4 old = surf2Dread<uchar4>(out, 4 * x, y, cudaBoundaryModeClamp);
    old.x = __saturatef(near.x + around.w) * 255;
    surf2Dwrite(old, out, 4 * x, y);
}

extern "C" __global__ void narrow(unsigned* bytes, float scale) {
    asm("{.reg .f16 low,high; .reg .f16x2 pair;\n"
        " cvt.rn.f16.f32 low, %1; mov.b32 {_,high}, %0; mov.b32 pair, {low,high};\n"
        " fma.rn.f16x2 pair,pair,pair,%0; ex2.approx.f16x2 %0,pair;}"
        : "+r"(bytes[4]) : "f"(scale));
    unsigned word = __vabsdiffu4(bytes[0], __ldcs(&bytes[1]));
    __stwt(&bytes[2], __dp4a(word, __byte_perm(word, bytes[3], 0x5140), __funnelshift_l(word, 1, 3)));
}

extern "C" __global__ void staged(uint4* out, const uint4* in) {
    __shared__ uint4 stage[32];
    unsigned slot = __cvta_generic_to_shared(&stage[threadIdx.x]);
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;\n cp.async.wait_all;" ::"r"(slot), "l"(in));
#else
    stage[threadIdx.x] = *in;
#endif
#if __CUDA_ARCH__ >= 900
    asm volatile("barrier.cluster.arrive.aligned; barrier.cluster.wait.aligned; fence.proxy.async;");
#endif
    __syncwarp();
    asm volatile("ldmatrix.sync.aligned.x4.m8n8.shared.b16 {%0,%1,%2,%3},[%4];"
                 : "=r"(out->x), "=r"(out->y), "=r"(out->z), "=r"(out->w) : "r"(slot));
    __nanosleep(clock64() & 7);
}
