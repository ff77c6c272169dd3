// Highway is all headers, apart from the two functions that tell which instruction sets the
// processor has. The shared library of version 1.0 times the clock whenever it is loaded, which
// takes longer than solving a paper track. With the two defined here, the linker leaves it out.
#include <hwy/highway.h>

#if HWY_ARCH_X86_64 && HWY_MAJOR == 1 && HWY_MINOR == 0 && HWY_COMPILER_GCC_ACTUAL >= 1200
namespace hwy {

std::int64_t SupportedTargets() {  // NOLINT(readability-identifier-naming)
    const bool has_sse4 = __builtin_cpu_supports("x86-64-v2") && __builtin_cpu_supports("aes") &&
                          __builtin_cpu_supports("pclmul");
    std::int64_t targets = HWY_STATIC_TARGET;
    if (__builtin_cpu_supports("ssse3")) targets |= HWY_SSSE3;
    if (has_sse4) targets |= HWY_SSE4;
    if (has_sse4 && __builtin_cpu_supports("x86-64-v3")) targets |= HWY_AVX2;
    if (has_sse4 && __builtin_cpu_supports("x86-64-v4")) targets |= HWY_AVX3;
    return targets;
}

ChosenTarget& GetChosenTarget() {  // NOLINT(readability-identifier-naming)
    static ChosenTarget chosen;
    return chosen;
}

}  // namespace hwy
#endif
